#pragma once

#include <cmath>

namespace heavyspot {

/// Four numbers that every operation treats alike.
using Lanes [[gnu::vector_size(32)]] = double;
inline constexpr int lane_count = 4;

[[nodiscard]] inline Lanes root(Lanes a) {
  return Lanes{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
[[nodiscard]] inline Lanes larger(Lanes a, Lanes b) { return a > b ? a : b; }
[[nodiscard]] inline double lane_sum(Lanes a) { return (a[0] + a[2]) + (a[1] + a[3]); }

/// Points for four cones |(x, y)| ≤ t, with the algebra that interior-point methods use on them.
struct alignas(32) Cones {
  Lanes t{};
  Lanes x{};
  Lanes y{};

  friend Cones operator+(const Cones& a, const Cones& b) { return {a.t + b.t, a.x + b.x, a.y + b.y}; }
  friend Cones operator-(const Cones& a, const Cones& b) { return {a.t - b.t, a.x - b.x, a.y - b.y}; }
  template <class Factor>
  friend Cones operator*(Factor k, const Cones& a) {
    return {k * a.t, k * a.x, k * a.y};
  }

  [[nodiscard]] Lanes dot(const Cones& b) const { return t * b.t + x * b.x + y * b.y; }
  [[nodiscard]] Cones mirrored() const { return {t, -x, -y}; }
  /// Positive inside the cone and zero on it.
  [[nodiscard]] Lanes determinant() const { return dot(mirrored()); }
  /// The Jordan product, whose unit is (1, 0, 0).
  [[nodiscard]] Cones times(const Cones& b) const { return {dot(b), t * b.x + b.t * x, t * b.y + b.t * y}; }
  /// The point whose product with `by` is this one.
  [[nodiscard]] Cones over(const Cones& by) const {
    const Lanes head = dot(by.mirrored()) / by.determinant();
    const Lanes shrink = 1 / by.t;
    return {head, (x - head * by.x) * shrink, (y - head * by.y) * shrink};
  }
};

/// A map of each cone onto itself: the hyperbolic turn that takes (1, 0, 0) to `axis`, times `factor`.
class alignas(32) ConeMap {
 public:
  ConeMap() = default;
  /// The axis must have a determinant of 1.
  ConeMap(const Cones& axis, Lanes factor) : axis_(axis), factor_(factor), shrink_(1 / (1 + axis.t)) {}

  [[nodiscard]] Cones operator()(const Cones& b) const {
    const Lanes head = axis_.dot(b);
    const Lanes along = (b.t + head) * shrink_;
    return factor_ * Cones{head, b.x + along * axis_.x, b.y + along * axis_.y};
  }
  [[nodiscard]] Cones undo(const Cones& b) const {
    return 1 / (factor_ * factor_) * (*this)(b.mirrored()).mirrored();
  }

 private:
  Cones axis_;
  Lanes factor_{};
  Lanes shrink_{};
};

/// Nesterov and Todd's scaling of a slack s and its multiplier y, which it brings to one point.
struct ConeScaling {
  ConeMap shrink;   ///< W⁻¹
  Cones meeting;    ///< λ = W⁻¹ s = W y
  ConeMap to_unit;  ///< Takes λ to (1, 0, 0)

  static ConeScaling between(const Cones& slack, const Cones& multiplier) {
    const Lanes per_slack = 1 / root(slack.determinant());
    const Lanes per_multiplier = 1 / root(multiplier.determinant());
    const Cones s = per_slack * slack;
    const Cones y = per_multiplier * multiplier;
    const Lanes per_meeting = root(per_slack * per_multiplier);
    const ConeMap shrink(1 / root(2 + 2 * s.dot(y)) * (s.mirrored() + y), per_meeting / per_multiplier);
    const Cones meeting = shrink(slack);
    return {shrink, meeting, {per_meeting * meeting.mirrored(), per_meeting}};
  }

  /// One over the longest multiple of `step` that keeps λ inside; not positive if any does.
  [[nodiscard]] Lanes pace_to_edge(const Cones& step) const {
    const Cones seen = to_unit(step);
    return root(seen.x * seen.x + seen.y * seen.y) - seen.t;
  }
};

}  // namespace heavyspot
