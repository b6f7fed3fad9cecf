#pragma once

#include "app/recordings.h"
#include "report/views/reports.h"

// One function for each view of a recording. The subject's warnings are all that there are.
namespace heavyspot::views {

struct Viewing {
  Path path;
  RecordingOptions recording;
  SubjectOptions subject;
  std::optional<Probes> probes;  ///< For the views of a pair
  Progress progress;
};

[[nodiscard]] Report<Waveforms> show_waveform(const Viewing& viewing, std::size_t most_points,
                                              std::size_t turns);
[[nodiscard]] Report<Spectra> show_spectrum(const Viewing& viewing, const SpectrumOptions& options);
[[nodiscard]] Report<Paired<Spectra>> show_full_spectrum(const Viewing& viewing,
                                                         const SpectrumOptions& options);
[[nodiscard]] Report<Cascade> show_waterfall(const Viewing& viewing, const WaterfallOptions& options);
[[nodiscard]] Report<Paired<Orbit>> show_orbit(const Viewing& viewing, std::size_t turns);
[[nodiscard]] Report<Paired<Centreline>> show_centreline(const Viewing& viewing,
                                                         const CentrelineOptions& options);
[[nodiscard]] Report<Overall> show_overall(const Viewing& viewing, const OverallOptions& options);
/// `sweep` is a run-up or coast-down of the same machine.
[[nodiscard]] Report<Diagnosis> show_diagnosis(const Viewing& viewing, const std::vector<Speed>& criticals,
                                               const std::optional<Path>& sweep);

}  // namespace heavyspot::views
