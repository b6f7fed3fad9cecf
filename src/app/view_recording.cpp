#include "app/view_recording.h"

namespace heavyspot::views {
namespace {

enum class Clock { needed, optional };

template <class Look>
auto report_of(const Viewing& viewing, Clock clock, const Look& look) {
  OpenRecording opened = (clock == Clock::needed ? open_timed_recording : open_recording)(
      viewing.path, viewing.recording, viewing.progress);
  Subject subject = study(std::move(opened.source), viewing.subject, viewing.progress);
  append(subject.warnings, opened.warnings);
  auto view = look(subject);
  if constexpr (requires { view.warnings; }) append(subject.warnings, view.warnings);
  if constexpr (requires { view.view.warnings; }) append(subject.warnings, view.view.warnings);
  return Report<decltype(view)>{std::move(subject), std::move(view)};
}

template <class Look>
auto report_of_pair(Viewing viewing, Clock clock, const Look& look) {
  viewing.subject.wants_pair = true;
  return report_of(viewing, clock, [&](Subject& subject) {
    const Probes probes = probes_of(subject, viewing.probes);
    return Paired<decltype(look(subject, probes))>{probes, look(subject, probes)};
  });
}

}  // namespace

Report<Waveforms> show_waveform(const Viewing& viewing, std::size_t most_points, std::size_t turns) {
  return report_of(viewing, Clock::optional,
                   [&](Subject& subject) { return waveforms_of(subject, most_points, turns); });
}

Report<Spectra> show_spectrum(const Viewing& viewing, const SpectrumOptions& options) {
  return report_of(viewing, Clock::needed,
                   [&](Subject& subject) { return spectra_of(subject, subject.usual_span(), options); });
}

Report<Paired<Spectra>> show_full_spectrum(const Viewing& viewing, const SpectrumOptions& options) {
  return report_of_pair(viewing, Clock::needed, [&](Subject& subject, const Probes& probes) {
    return full_spectrum_of(subject, probes.pair, options);
  });
}

Report<Cascade> show_waterfall(const Viewing& viewing, const WaterfallOptions& options) {
  return report_of(viewing, Clock::needed, [&](Subject& subject) { return cascade_of(subject, options); });
}

Report<Paired<Orbit>> show_orbit(const Viewing& viewing, std::size_t turns) {
  return report_of_pair(viewing, Clock::optional, [&](Subject& subject, const Probes& probes) {
    return orbit_of(subject, probes, turns);
  });
}

Report<Paired<Centreline>> show_centreline(const Viewing& viewing, const CentrelineOptions& options) {
  return report_of_pair(viewing, Clock::needed, [&](Subject& subject, const Probes& probes) {
    return centreline_of(subject, probes, options);
  });
}

Report<Overall> show_overall(const Viewing& viewing, const OverallOptions& options) {
  return report_of(viewing, Clock::needed, [&](Subject& subject) { return overall_of(subject, options); });
}

Report<Diagnosis> show_diagnosis(const Viewing& viewing, const std::vector<Speed>& criticals,
                                 const std::optional<Path>& sweep) {
  return report_of(viewing, Clock::needed, [&](Subject& subject) {
    Background background{criticals};
    if (sweep) {
      // It is taken to be laid out like the first file, but is read whole.
      const RecordingOptions& first = viewing.recording;
      const BodeOptions options{.reading{.recording{.rate_hz = first.rate_hz,
                                                    .time_column = first.time_column,
                                                    .interval_column = first.interval_column,
                                                    .seconds_a_unit = first.seconds_a_unit},
                                         .keyphase = viewing.subject.keyphase}};
      BodeStudy swept = study_bode(*sweep, options, viewing.progress);
      append(subject.warnings, swept.warnings);
      background.sweep = std::move(swept.before);
    }
    return diagnose(subject, std::move(background));
  });
}

}  // namespace heavyspot::views
