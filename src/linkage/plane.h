#pragma once

#include <algorithm>
#include <cmath>

// Vectors in the plane of the linkage, and the one piece of geometry that everything here is built from.
namespace heavyspot::linkage {

struct Xy {
  double x = 0;
  double y = 0;

  friend Xy operator+(Xy a, Xy b) { return {a.x + b.x, a.y + b.y}; }
  friend Xy operator-(Xy a, Xy b) { return {a.x - b.x, a.y - b.y}; }
  friend Xy operator*(double factor, Xy a) { return {factor * a.x, factor * a.y}; }
};

[[nodiscard]] inline double dot(Xy a, Xy b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline double cross(Xy a, Xy b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline double length_of(Xy a) { return std::sqrt(dot(a, a)); }
[[nodiscard]] inline double angle_of(Xy a) { return std::atan2(a.y, a.x); }
[[nodiscard]] inline Xy towards(double angle) { return {std::cos(angle), std::sin(angle)}; }
/// A quarter turn counter-clockwise.
[[nodiscard]] inline Xy left_of(Xy a) { return {-a.y, a.x}; }

/// A value with its first two derivatives.
template <class T>
struct Jet {
  T value{};
  T first{};
  T second{};
};

/// The quintic through two jets that lie `span` apart, at `share` of the way between them.
template <class T>
[[nodiscard]] Jet<T> between(const Jet<T>& from, const Jet<T>& to, double span, double share) {
  const T c1 = span * from.first;
  const T c2 = span * span / 2 * from.second;
  const T gap = to.value - from.value - c1 - c2;
  const T slope_gap = span * to.first - c1 - 2 * c2;
  const T bend_gap = span * span / 2 * to.second - c2;
  const T c3 = 10 * gap - 4 * slope_gap + bend_gap;
  const T c4 = 7 * slope_gap - 15 * gap - 2 * bend_gap;
  const T c5 = 6 * gap - 3 * slope_gap + bend_gap;
  const double t = share;
  return {from.value + t * (c1 + t * (c2 + t * (c3 + t * (c4 + t * c5)))),
          1 / span * (c1 + t * (2 * c2 + t * (3 * c3 + t * (4 * c4 + 5 * t * c5)))),
          1 / (span * span) * (2 * c2 + t * (6 * c3 + t * (12 * c4 + 20 * t * c5)))};
}

/// An arm on a pivot, and a coupler from the arm's end to a tip.
struct Dyad {
  double arm = 0;
  double coupler = 0;
  int side = 1;  ///< +1 if the elbow lies left of the ray from the pivot to the tip, and -1 if right

  struct Motion {
    Xy arm;  ///< From the pivot to the elbow
    double first = 0;
    double second = 0;  ///< Derivatives of the arm's angle, by whatever those of the tip are taken by
  };

  /// 4 × (area of the triangle)², which is negative if a tip so far away is out of reach.
  [[nodiscard]] double room(double distance_squared) const {
    const double along = (distance_squared + arm * arm - coupler * coupler) / 2;
    return distance_squared * arm * arm - along * along;
  }

  /// Differentiates |tip - elbow| = coupler twice. A tip just out of reach counts as just within it.
  [[nodiscard]] Motion follow(Xy pivot, const Jet<Xy>& tip) const {
    const Xy ray = tip.value - pivot;
    const double distance_squared = dot(ray, ray);
    const double along = (distance_squared + arm * arm - coupler * coupler) / 2;
    const double across = side * std::sqrt(std::abs(room(distance_squared)) + 1e-60);
    const double reciprocal = 1 / (distance_squared * across);
    const Xy elbow = reciprocal * across * (along * ray + across * left_of(ray));
    const Xy link = ray - elbow;
    const double leverage = -reciprocal * distance_squared;
    const double first = leverage * dot(link, tip.first);
    const Xy slip = tip.first - first * left_of(elbow);
    return {elbow, first,
            leverage * (dot(link, tip.second) + dot(slip, slip) + first * first * dot(link, elbow))};
  }
};

/// The least and the most of what it has been shown.
struct Interval {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void take(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
  [[nodiscard]] double width() const { return most - least; }
  [[nodiscard]] double middle() const { return (least + most) / 2; }
  [[nodiscard]] double peak() const { return std::max(-least, most); }
};

struct Bounds {
  Interval x;
  Interval y;

  void take(Xy point) {
    x.take(point.x);
    y.take(point.y);
  }
  [[nodiscard]] Xy middle() const { return {x.middle(), y.middle()}; }
  [[nodiscard]] double size() const { return std::max(x.width(), y.width()); }
};

}  // namespace heavyspot::linkage
