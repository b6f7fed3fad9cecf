#pragma once

#include "signal/fourier.h"
#include "views/grid.h"
#include "views/taper.h"

namespace heavyspot::views {

enum class Averaging { rms, peak, synchronous };
inline const std::vector<std::string> averaging_names{"rms", "peak", "synchronous"};

struct SpectrumOptions {
  static constexpr std::size_t longest_segment = 1 << 20;

  bool in_orders = false;
  std::optional<double> top;         ///< In Hz or orders
  std::optional<std::size_t> lines;  ///< At least so many up to `top`
  Taper taper = Taper::hann;
  std::optional<Averaging> averaging;  ///< Synchronous only in orders
  double overlap = 0.5;
  Detector detector = Detector::peak;
  double least_top_hz = 0;  ///< What orders should reach, if the rate allows and there is no `top`
};

/// A zero-to-peak amplitude is multiplied by this to be read by `detector`.
[[nodiscard]] inline double detector_gain(Detector detector) {
  return 1 / Scale{.detector = detector}.in_si();
}

/// How a record is cut up and transformed. Line k lies at k × `step`, in Hz or orders.
struct Cut {
  SpectrumOptions options;
  Grid grid;
  double top = 0;
  std::size_t length = 0;
  std::size_t hop = 0;
  std::size_t lines = 0;
  double step = 0;
  /// With no key-phase, orders are frequencies divided by this, the speed given.
  double hz_a_unit = 1;

  /// What a signal's raw line at `at` is multiplied by, at a speed. It is 0 where integrating would only
  /// raise the noise.
  [[nodiscard]] double gain(const Signal& signal, double at, std::optional<Speed> speed) const;
  [[nodiscard]] double hz_at(double at, std::optional<Speed> speed) const;
};

/// What a view does if the user does not say how many lines there are to be.
struct UsualCut {
  double seconds = 2;
  double least_samples = 256;
  std::size_t turns = 32;
  std::size_t most_lines = SpectrumOptions::longest_segment;
};

struct Segment {
  Span span;
  std::vector<std::span<const Fourier::Line>> signals;  ///< Raw, zero to peak
};

/// Transforms each segment in `span`, in one pass and on all cores, and gives them to `take` in order.
/// Segments are shortened to fit between gaps, unless the user gave their size.
[[nodiscard]] Cut take_segments(const Subject& subject, Span span, const SpectrumOptions& options,
                                const UsualCut& usual,
                                const std::function<void(const Cut&, const Segment&)>& take);

/// Sums one row of lines over segments.
class LineAverage {
 public:
  explicit LineAverage(Averaging averaging) : averaging_(averaging) {}

  void add(std::span<const Fourier::Line> lines, double scale = 1);
  [[nodiscard]] std::vector<double> amplitudes() const;

 private:
  Averaging averaging_;
  std::size_t count_ = 0;
  std::vector<double> powers_;
  std::vector<Phasor> sums_;
};

}  // namespace heavyspot::views
