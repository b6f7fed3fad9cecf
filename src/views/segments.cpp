#include "views/segments.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <thread>

#include "core/parallel.h"
#include "core/text.h"
#include "core/vector_code.h"

namespace heavyspot::views {
namespace {

constexpr std::size_t shortest_segment = 8;
constexpr std::size_t most_samples_held = 1 << 24;
constexpr double usual_top_order = 20;

/// Throws for options that the recording cannot meet. Everything but the length is settled.
Cut axis_for(const Subject& subject, const SpectrumOptions& options) {
  Cut cut{options, Grid(subject)};
  if (options.averaging == Averaging::synchronous)
    subject.require_track("synchronous averaging needs a key-phase");
  if (options.in_orders && !subject.given_speed) subject.require_track("orders need --speed or a key-phase");
  double highest = subject.rate_hz() / 2;
  double usual_top = highest;
  if (cut.options.in_orders) {
    const Speed speed =
        subject.is_sweep ? std::ranges::max(subject.track->turns, {}, &Turn::speed).speed : *subject.speed();
    highest = (subject.track ? true_share : 0.5) * subject.rate_hz() * two_pi / speed.si;
    if (!subject.track) cut.hz_a_unit = speed.si / two_pi;
    usual_top = std::max(usual_top_order, options.least_top_hz * two_pi / speed.si);
  }
  if (options.top > highest * 1.001) {
    throw CannotAnswer(
        code::out_of_range,
        fmt::format("at {:.6g} samples a second the record reaches only {}{}: lower --top, or record "
                    "at a higher rate",
                    subject.rate_hz(), significant(highest, 4), cut.options.in_orders ? "X" : " Hz"));
  }
  cut.top = std::min(highest, options.top.value_or(usual_top));
  if (cut.options.in_orders && subject.track) {
    cut.grid = Grid(subject.track->marks,
                    std::bit_ceil(static_cast<std::size_t>(std::max(8.0, cut.top / true_share))));
  }
  return cut;
}

/// Sets the length, which on an angular grid is whole turns, to no more than `available` points.
void fit_length(Cut& cut, const Subject& subject, const UsualCut& usual, std::size_t available) {
  const double rate = cut.grid.rate() / cut.hz_a_unit;
  const auto grain = static_cast<std::size_t>(cut.grid.is_angular() ? rate / 2 : 1);
  const std::size_t most =
      std::min(SpectrumOptions::longest_segment, most_samples_held / subject.signals.size());
  const auto lengths = [&](double points) {
    return Fourier::length_from(std::ceil(std::min(points, 2.0 * most) / grain - 1e-3)) * grain;
  };
  const std::optional<std::size_t> lines = cut.options.lines;
  cut.length = lengths(lines                   ? *lines * rate / cut.top
                       : cut.options.in_orders ? usual.turns * rate
                                               : std::max(usual.seconds * rate, usual.least_samples));
  if (available < std::max(shortest_segment, 2 * grain)) {
    throw CannotAnswer(code::not_enough_data,
                       fmt::format("a spectrum needs {} in a row: record for longer",
                                   cut.grid.is_angular() ? "a whole turn" : "8 samples"));
  }
  if (const std::size_t fits = Fourier::length_up_to(std::min(most, available) / grain) * grain;
      cut.length > fits) {
    if (lines) {
      throw CannotAnswer(
          available < most ? code::not_enough_data : code::too_large,
          fmt::format("{} lines do not fit in {}: ask for {:.0f} at most{}", *lines,
                      available < most ? "the unbroken part of the record" : "memory",
                      std::floor(fits * cut.top / rate), available < most ? ", or record for longer" : ""));
    }
    cut.length = fits;
  }
  const std::size_t stride = cut.grid.is_angular() ? 2 * grain : 1;
  const long strides = std::max(1L, std::lround(cut.length * (1 - cut.options.overlap) / stride));
  // With an even count of turns between segments, half orders would add in phase too.
  cut.hop =
      stride * (cut.options.averaging == Averaging::synchronous && strides % 2 == 0 ? strides - 1 : strides);
  cut.step = rate / cut.length;
  cut.lines = std::clamp<std::size_t>(cut.top / cut.step + 1e-3, 2, cut.length / 2) + 1;
}

class Segmenter {
 public:
  Segmenter(const Cut& cut, const std::function<void(const Cut&, const Segment&)>& take)
      : cut_(cut),
        take_(take),
        fourier_(taper_weights(cut.options.taper, cut.length)),
        work_(std::clamp<std::size_t>(most_samples_held / (Fourier::lanes * cut.length), 1,
                                      std::max(1U, std::thread::hardware_concurrency()))) {}

  void push(const Piece& piece) {
    if (piece.first != held_.end()) {
      transform();
      unbroken_ = 0;
    }
    held_.append(piece);
    unbroken_ += piece.size();
    longest_ = std::max(longest_, unbroken_);
    // Enough to fill every lane of every core, and to be worth starting the threads.
    const std::size_t batch = std::max(Fourier::lanes * work_.size(), (1U << 20U) / cut_.length);
    if (ready() * held_.signals.size() >= batch) transform();
  }

  void transform() {
    const std::size_t signals = held_.signals.size();
    const std::size_t at_once =
        std::max<std::size_t>(1, most_samples_held / 4 / std::max(signals * cut_.length, 1UL));
    while (const std::size_t count = std::min(ready(), at_once)) {
      std::vector<const float*> starts;
      for (std::size_t s = 0; s < count; ++s) {
        for (const std::vector<float>& values : held_.signals) starts.push_back(&values[s * cut_.hop]);
      }
      lines_.resize(starts.size() * cut_.lines);
      const std::size_t shares = std::min(work_.size(), (starts.size() - 1) / Fourier::lanes + 1);
      parallel_for(shares, [&](std::size_t share) {
        for (std::size_t k = share * Fourier::lanes; k < starts.size(); k += shares * Fourier::lanes) {
          fourier_(std::span(starts).subspan(k, std::min(Fourier::lanes, starts.size() - k)), cut_.lines,
                   &lines_[k * cut_.lines], work_[share]);
        }
      });
      for (std::size_t s = 0; s < count; ++s) hand_over(s);
      held_.drop(count * cut_.hop);
    }
  }

  [[nodiscard]] std::size_t longest_stretch() const { return longest_; }

 private:
  [[nodiscard]] std::size_t ready() const {
    return held_.size() < cut_.length ? 0 : (held_.size() - cut_.length) / cut_.hop + 1;
  }

  void hand_over(std::size_t s) {
    const Grid::Index first = held_.first + static_cast<Grid::Index>(s * cut_.hop);
    Segment segment{
        {cut_.grid.time_of(first), cut_.grid.time_of(first + static_cast<Grid::Index>(cut_.length) - 1)}};
    for (std::size_t c = 0; c < held_.signals.size(); ++c) {
      const auto lines = std::span(lines_).subspan((s * held_.signals.size() + c) * cut_.lines, cut_.lines);
      // These two lines have no mirror image to share their amplitude with.
      lines.front() /= 2;
      if (2 * (cut_.lines - 1) == cut_.length) lines.back() /= 2;
      segment.signals.emplace_back(lines);
    }
    take_(cut_, segment);
  }

  const Cut& cut_;
  const std::function<void(const Cut&, const Segment&)>& take_;
  Fourier fourier_;
  std::vector<std::vector<Fourier::Value>> work_;  ///< One a thread
  Excerpt held_;
  std::vector<Fourier::Line> lines_;
  std::size_t unbroken_ = 0;
  std::size_t longest_ = 0;
};

HEAVYSPOT_VECTOR_CLONES void gather_powers(const float* parts, double scale, bool keeps_highest,
                                           double* powers, std::size_t count) {
  const double carried = keeps_highest ? 0 : 1;
#pragma omp simd
  for (std::size_t k = 0; k < count; ++k) {
    const double re = parts[2 * k];
    const double im = parts[2 * k + 1];
    const double power = scale * (re * re + im * im);
    // With no branch on the kind of average, which would keep the loop scalar.
    const double summed = power + carried * powers[k];
    powers[k] = summed > powers[k] ? summed : powers[k];
  }
}

}  // namespace

double Cut::hz_at(double at, std::optional<Speed> speed) const {
  return at * (grid.is_angular() ? speed.value().si / two_pi : hz_a_unit);
}

double Cut::gain(const Signal& signal, double at, std::optional<Speed> speed) const {
  const double lowest_integrated_hz = std::min(2.0, speed ? 0.3 * speed->si / two_pi : HUGE_VAL);
  const double hz = hz_at(at, speed);
  if (signal.derivatives() < 0 && (hz < lowest_integrated_hz || at < 2.5 * step)) return 0;
  if (signal.derivatives() == 0 && (at == 0 || signal.calibration.highpass_hz == 0))
    return std::abs(signal.gain());
  return at > 0 ? std::abs(signal.factor(hz)) : 0;
}

Cut take_segments(const Subject& subject, Span span, const SpectrumOptions& options, const UsualCut& usual,
                  const std::function<void(const Cut&, const Segment&)>& take) {
  Cut cut = axis_for(subject, options);
  // What fits between gaps is known only once they have been seen.
  for (std::size_t available = cut.grid.is_angular() ? SpectrumOptions::longest_segment : subject.frames();
       ;) {
    fit_length(cut, subject, usual, available);
    if (!options.top && !options.lines) cut.lines = std::min(cut.lines, usual.most_lines + 1);
    Segmenter segmenter(cut, take);
    read_on(cut.grid, span, subject, [&](const Piece& piece) { segmenter.push(piece); });
    segmenter.transform();
    available = segmenter.longest_stretch();
    if (available >= cut.length) return cut;
  }
}

void LineAverage::add(std::span<const Fourier::Line> lines, double scale) {
  ++count_;
  if (averaging_ == Averaging::synchronous) {
    sums_.resize(lines.size());
    for (std::size_t k = 0; k < lines.size(); ++k) sums_[k] += scale * Phasor(lines[k]);
    return;
  }
  powers_.resize(lines.size());
  gather_powers(reinterpret_cast<const float*>(lines.data()), scale * scale, averaging_ == Averaging::peak,
                powers_.data(), lines.size());
}

std::vector<double> LineAverage::amplitudes() const {
  std::vector<double> all = powers_;
  const double share = averaging_ == Averaging::peak ? 1 : 1.0 / count_;
  for (double& power : all) power = std::sqrt(power * share);
  for (const Phasor sum : sums_) all.push_back(std::abs(sum) * share);
  return all;
}

}  // namespace heavyspot::views
