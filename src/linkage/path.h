#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/errors.h"
#include "linkage/plane.h"

namespace heavyspot {

namespace code {
inline constexpr Code path_uncertain{"path-uncertain"};
}

namespace linkage {

/// A smooth closed curve, gone round once as its parameter goes from 0 to 2π.
class ClosedPath {
 public:
  struct Harmonic {
    Xy cosine;
    Xy sine;
  };
  /// The k-th entry is multiplied by cos ks and sin ks.
  explicit ClosedPath(std::span<const Harmonic> series);
  /// Counter-clockwise.
  [[nodiscard]] static ClosedPath circle(Xy centre, double radius);

  [[nodiscard]] Jet<Xy> at(double parameter) const;
  /// At even steps of the parameter.
  [[nodiscard]] const std::vector<Jet<Xy>>& knots() const { return knots_; }
  [[nodiscard]] double knot_step() const;
  [[nodiscard]] ClosedPath reversed() const;
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] bool encloses(Xy point) const;

  /// The parameter, close to `guess`, at which the distance from `point` is least (`sense` -1) or most (+1).
  [[nodiscard]] double extreme_near(Xy point, int sense, double guess) const;
  /// Likewise over the whole path.
  [[nodiscard]] double extreme(Xy point, int sense) const;

 private:
  std::vector<Jet<Xy>> knots_;
};

inline constexpr std::size_t least_path_points = 5;
inline constexpr std::size_t most_path_points = 100'000;

struct FittedPath {
  ClosedPath path;
  std::vector<Xy> points;  ///< Without repeats. None for a circle.
  double worst_miss = 0;
  Warnings warnings;
};

/// The smoothest closed curve that takes `points` in order and passes within `tolerance` of each. With no
/// tolerance, the points' own scatter sets it.
[[nodiscard]] FittedPath fit_path(std::vector<Xy> points, std::optional<double> tolerance = {});

}  // namespace linkage
}  // namespace heavyspot
