#pragma once

#include <cmath>

namespace heavyspot {

/// A point of the space of the cone |(x, y)| ≤ t, with the algebra that interior-point methods use on it.
struct Cone {
  double t = 0;
  double x = 0;
  double y = 0;

  friend Cone operator+(Cone a, Cone b) { return {a.t + b.t, a.x + b.x, a.y + b.y}; }
  friend Cone operator-(Cone a, Cone b) { return {a.t - b.t, a.x - b.x, a.y - b.y}; }
  friend Cone operator*(double k, Cone a) { return {k * a.t, k * a.x, k * a.y}; }

  [[nodiscard]] double dot(Cone b) const { return t * b.t + x * b.x + y * b.y; }
  [[nodiscard]] Cone mirrored() const { return {t, -x, -y}; }
  /// Positive inside the cone and zero on it.
  [[nodiscard]] double determinant() const { return dot(mirrored()); }
  /// The Jordan product, whose unit is (1, 0, 0).
  [[nodiscard]] Cone times(Cone b) const { return {dot(b), t * b.x + b.t * x, t * b.y + b.t * y}; }
  /// The point whose product with `by` is this one.
  [[nodiscard]] Cone over(Cone by) const {
    const double head = dot(by.mirrored()) / by.determinant();
    return {head, (x - head * by.x) / by.t, (y - head * by.y) / by.t};
  }
  /// The hyperbolic turn of `b` that takes (1, 0, 0) to this point, whose determinant must be 1.
  [[nodiscard]] Cone turn(Cone b) const {
    const double head = dot(b);
    const double along = (b.t + head) / (1 + t);
    return {head, b.x + along * x, b.y + along * y};
  }
  /// One over the longest multiple of `step` that keeps this point inside; not positive if any does.
  [[nodiscard]] double pace_to_edge(Cone step) const {
    const double shrink = 1 / std::sqrt(determinant());
    const Cone seen = (shrink * mirrored()).turn(step);
    return shrink * (std::sqrt(seen.x * seen.x + seen.y * seen.y) - seen.t);
  }
};

/// Nesterov and Todd's scaling W of a slack s and its multiplier y: W⁻¹ s = W y.
struct ConeScaling {
  Cone axis;  ///< W⁻¹ = factor × axis.turn
  double factor = 1;

  static ConeScaling between(Cone slack, Cone multiplier) {
    const double slack_size = std::sqrt(slack.determinant());
    const double multiplier_size = std::sqrt(multiplier.determinant());
    const Cone s = (1 / slack_size) * slack;
    const Cone y = (1 / multiplier_size) * multiplier;
    return {(1 / std::sqrt(2 + 2 * s.dot(y))) * (s.mirrored() + y), std::sqrt(multiplier_size / slack_size)};
  }
  [[nodiscard]] Cone inverse(Cone b) const { return factor * axis.turn(b); }
  [[nodiscard]] Cone inverse_twice(Cone b) const {
    return factor * factor * (2 * axis.dot(b) * axis - b.mirrored());
  }
};

}  // namespace heavyspot
