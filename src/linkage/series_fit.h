#pragma once

#include <optional>
#include <span>
#include <vector>

#include "linkage/path.h"

namespace heavyspot::linkage {

/// Fourier series through points at known parameters, by least squares with a penalty on roughness. Harmonic
/// k is penalised by (k²(k² - 1))², so that a circle costs nothing.
class SeriesFit {
 public:
  /// The points should be about the origin and of size 1.
  SeriesFit(std::span<const Xy> points, std::span<const double> parameters);

  struct Curve {
    std::vector<ClosedPath::Harmonic> series;
    double scatter = 0;   ///< The likeliest standard deviation of the points about it
    double surprise = 0;  ///< -2 log likelihood of this cut-off, with the scatter and the curve unknown
  };
  /// Harmonics beyond about `cutoff` are suppressed. Nothing if the points leave so free a curve undecided.
  [[nodiscard]] std::optional<Curve> with_cutoff(double cutoff) const;

  /// Beyond this the penalty no longer changes the curve.
  [[nodiscard]] double highest_cutoff() const { return 8.0 * harmonics_; }

 private:
  [[nodiscard]] double product(std::size_t row, std::size_t column) const;

  double count_;
  std::size_t harmonics_;
  std::vector<Xy> moments_;      ///< Σ (cos ks, sin ks)
  std::vector<Xy> projections_;  ///< Σ point × each of 1, cos s, sin s, cos 2s ...
  double sum_of_squares_ = 0;
};

}  // namespace heavyspot::linkage
