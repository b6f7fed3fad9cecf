#pragma once

#include <array>
#include <span>

namespace heavyspot {

/// A Butterworth band-pass of order four, run forwards and then backwards so that it shifts no phase.
class BandPass {
 public:
  /// Needs 0 < `low_hz` < `high_hz` < `rate_hz` / 2.
  BandPass(double low_hz, double high_hz, double rate_hz);

  /// Of both passes together, so ½ at the corners.
  [[nodiscard]] double gain(double frequency_hz) const;

  /// Each pass starts from rest, so about two periods of `low_hz` at either end are disturbed.
  void apply(std::span<double> samples) const;

 private:
  /// scale (1 − z⁻²) / (1 + a1 z⁻¹ + a2 z⁻²)
  struct Section {
    double scale = 0;
    double a1 = 0;
    double a2 = 0;
  };
  template <class Iterator>
  void run(Iterator sample, Iterator end) const;

  double rate_hz_;
  std::array<Section, 4> sections_;
};

}  // namespace heavyspot
