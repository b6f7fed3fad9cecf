#include "views/spectra.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/statistics.h"
#include "signal/tracking/steady_part.h"

namespace heavyspot::views {
namespace {

constexpr std::size_t most_peaks = 8;

/// Whether line k is the top of something four times as high as the lines about it, or of a hump far above
/// the whole spectrum's `usual` line.
bool stands_out(const std::vector<double>& raw, std::size_t k, double usual) {
  constexpr std::size_t reach = 25;
  const std::vector about(raw.begin() + k - std::min(k, reach),
                          raw.begin() + std::min(k + reach, raw.size()));
  return raw[k] > 4 * median(about) || (raw[k] > 20 * usual && raw[k] == std::ranges::max(about));
}

/// `raw` is multiplied by `gain(at)`.
Lines lines_of(const std::vector<double>& raw, const Spectra& spectra, std::optional<Speed> mean_speed,
               const std::function<double(double)>& gain) {
  const Cut& cut = spectra.cut;
  const Taper taper = cut.options.taper;
  const double detected = detector_gain(cut.options.detector);
  Lines lines;
  std::vector<std::size_t> tops;
  for (std::size_t k = 0; k < raw.size(); ++k) {
    const double amplitude = raw[k] * gain(k * cut.step);
    lines.rms += square(amplitude) / (k == 0 || 2 * k == cut.length ? 1 : 2);
    lines.amplitudes.push_back(detected * amplitude);
    if (k > 1 && k + 1 < raw.size() && raw[k] > raw[k - 1] && raw[k] >= raw[k + 1]) tops.push_back(k);
  }
  lines.rms = std::sqrt(lines.rms / noise_lines(taper));
  const double least = 0.005 * std::ranges::max(lines.amplitudes);
  const double usual = median(raw);
  std::erase_if(tops,
                [&](std::size_t k) { return !(lines.amplitudes[k] > least && stands_out(raw, k, usual)); });
  std::ranges::sort(tops, std::greater(), [&](std::size_t k) { return lines.amplitudes[k]; });
  for (const std::size_t k : std::span(tops).first(std::min(tops.size(), 2 * most_peaks))) {
    const auto [lower, higher] = std::minmax(raw[k - 1], raw[k + 1]);
    const double offset = offset_of_tone(taper, higher / raw[k], lower / raw[k]);
    const double at = (k + (raw[k + 1] > raw[k - 1] ? offset : -offset)) * cut.step;
    // A held peak has met a line at some time.
    const double kept = cut.options.averaging == Averaging::peak ? 1 : taper_gain(taper, offset);
    Peak peak{at, cut.hz_at(at, mean_speed), std::nullopt,
              detected * raw[k] * (gain(at) > 0 ? gain(at) : gain(k * cut.step)) / kept};
    if (spectra.speed) peak.order = two_pi * peak.hz / spectra.speed->si;
    if (cut.options.in_orders) peak.order = at;
    lines.peaks.push_back(peak);
  }
  std::ranges::stable_sort(lines.peaks, std::greater(), &Peak::amplitude);
  lines.peaks.resize(std::min(lines.peaks.size(), most_peaks));
  return lines;
}

/// Keeps count of the segments that go into an average, and of the speed in them.
class Averager {
 public:
  Averager(const Subject& subject, const SpectrumOptions& options, std::size_t rows)
      : subject_(subject),
        options_(options),
        rows_(rows, LineAverage(options.averaging.value_or(Averaging::rms))) {
    options_.averaging = options.averaging.value_or(Averaging::rms);
  }

  /// `add` is given the rows, a segment, and the segment's speed over the subject's.
  Spectra run(Span wanted,
              const std::function<void(std::vector<LineAverage>&, const Cut&, const Segment&, double)>& add) {
    const std::optional<Speed> speed = subject_.speed();
    const UsualCut usual{.seconds = std::max(2.0, speed ? 16 * two_pi / speed->si : 0)};
    Span used{HUGE_VAL, 0};
    std::size_t count = 0;
    const Cut cut =
        take_segments(subject_, wanted, options_, usual, [&](const Cut& own, const Segment& segment) {
          used = {std::min(used.from_s, segment.span.from_s), segment.span.to_s};
          ++count;
          add(rows_, own, segment,
              own.grid.is_angular() ? subject_.speed_over(segment.span).value().si / speed->si : 1);
        });
    Spectra spectra{cut, used, count, speed};
    if (subject_.track) judge_speed(spectra);
    return spectra;
  }

  [[nodiscard]] std::vector<double> raw(std::size_t row) const { return rows_[row].amplitudes(); }

 private:
  void judge_speed(Spectra& spectra) const {
    std::vector<double> speeds;
    const std::vector<double> all = smoothed_speeds(*subject_.track);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const double time_s = subject_.track->turns[i].time_s;
      if (time_s >= spectra.span.from_s && time_s <= spectra.span.to_s) speeds.push_back(all[i]);
    }
    if (speeds.empty()) return;
    const double low = quantile(speeds, 0.05);
    const double high = quantile(speeds, 0.95);
    if (high > 1.05 * low) spectra.speed.reset();
    if (spectra.cut.options.in_orders || (high - low) / two_pi < 1.5 * spectra.cut.step) return;
    spectra.warnings.push_back(
        {code::speed_not_steady,
         fmt::format(
             "the speed ranges from {:.0f} to {:.0f} rpm, which spreads 1X over several lines and lowers it: "
             "add --orders, choose one --speed, or use 'heavyspot waterfall'",
             rpm({low}), rpm({high}))});
  }

  const Subject& subject_;
  SpectrumOptions options_;
  std::vector<LineAverage> rows_;
};

}  // namespace

Spectra spectra_of(const Subject& subject, Span span, const SpectrumOptions& options) {
  Averager averager(subject, options, subject.signals.size());
  Spectra spectra = averager.run(span, [&](auto& rows, const Cut&, const Segment& segment, double faster) {
    for (std::size_t c = 0; c < rows.size(); ++c)
      rows[c].add(segment.signals[c], std::pow(faster, subject.signals[c].derivatives()));
  });
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    spectra.rows.push_back(lines_of(averager.raw(c), spectra, subject.speed(), [&](double at) {
      return spectra.cut.gain(subject.signals[c], at, subject.speed());
    }));
  }
  return spectra;
}

// x + iy = αa + βb, and a = (A e^{iωt} + A* e^{−iωt}) / 2.
Spectra full_spectrum_of(const Subject& subject, const ProbePair& pair, const SpectrumOptions& options) {
  const Signal& first = subject.signals[0];
  const Fourier::Line alpha(pair.place(0.5, 0));
  const Fourier::Line beta(pair.place(0, 0.5));
  std::vector<Fourier::Line> second_over_first;  // Their chains may differ.
  std::vector<Fourier::Line> forward;
  std::vector<Fourier::Line> backward;
  Averager averager(subject, options, 2);
  Spectra spectra = averager.run(
      subject.usual_span(), [&](auto& rows, const Cut& cut, const Segment& segment, double faster) {
        for (std::size_t k = second_over_first.size(); k < cut.lines; ++k) {
          const double hz = cut.hz_at(std::max<double>(k, 1) * cut.step, subject.speed());
          second_over_first.emplace_back(subject.signals[1].factor(hz) / first.factor(hz));
        }
        forward.clear();
        backward.clear();
        for (std::size_t k = 0; k < cut.lines; ++k) {
          const Fourier::Line a = segment.signals[0][k];
          const Fourier::Line b = segment.signals[1][k] * second_over_first[k];
          forward.push_back(alpha * a + beta * b);
          backward.push_back(alpha * std::conj(a) + beta * std::conj(b));
        }
        rows[0].add(forward, std::pow(faster, first.derivatives()));
        rows[1].add(backward, std::pow(faster, first.derivatives()));
      });
  for (const std::size_t row : {0, 1}) {
    spectra.rows.push_back(lines_of(averager.raw(row), spectra, subject.speed(),
                                    [&](double at) { return spectra.cut.gain(first, at, subject.speed()); }));
  }
  return spectra;
}

}  // namespace heavyspot::views
