#include "rotor/coefficients.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/errors.h"
#include "core/statistics.h"
#include "rotor/band.h"

namespace heavyspot {
namespace {

using FlatCoefficients = Eigen::Matrix<double, 1, 12>;

FlatCoefficients flattened(const Coefficients& c) {
  FlatCoefficients flat;
  flat << c.stiffness.reshaped().transpose(), c.damping.reshaped().transpose(), c.mass.reshaped().transpose();
  return flat;
}

Coefficients unflattened(const FlatCoefficients& flat) {
  using Square = Eigen::Matrix2d;
  return {Square::Map(flat.data()), Square::Map(flat.data() + 4), Square::Map(flat.data() + 8)};
}

/// The slope at the outer end of a parabola over two intervals of widths h and chord slopes d.
double parabola_end_slope(double h_end, double h_next, double d_end, double d_next) {
  return ((2 * h_end + h_next) * d_end - h_end * d_next) / (h_end + h_next);
}

/// Fritsch and Butland's harmonic means.
Vector monotone_slopes(const Vector& h, const Vector& d) {
  const Index n = h.size();
  const auto at_end = [&](Index end, Index next) {
    const double slope = parabola_end_slope(h[end], h[next], d[end], d[next]);
    if (slope * d[end] <= 0) return 0.0;
    return std::abs(slope) > 3 * std::abs(d[end]) ? 3 * d[end] : slope;
  };
  Vector slopes = Vector::Zero(n + 1);
  for (Index i = 1; i < n; ++i) {
    const double before = 2 * h[i] + h[i - 1];
    const double after = h[i] + 2 * h[i - 1];
    if (d[i - 1] * d[i] > 0) slopes[i] = (before + after) / (before / d[i - 1] + after / d[i]);
  }
  slopes[0] = at_end(0, 1);
  slopes[n] = at_end(n - 1, n - 2);
  return slopes;
}

/// Curvature is continuous at every inner point, and the third derivative at the two outermost of them.
Vector spline_slopes(const Vector& h, const Vector& d) {
  const Index n = h.size();
  BandMatrix equations(n + 1, 1);
  Vector slopes(n + 1);
  for (Index i = 1; i < n; ++i) {
    equations(i, i - 1) = h[i];
    equations(i, i) = 2 * (h[i - 1] + h[i]);
    equations(i, i + 1) = h[i - 1];
    slopes[i] = 3 * (h[i] * d[i - 1] + h[i - 1] * d[i]);
  }
  const auto close = [&](Index point, Index neighbour, Index end, Index next) {
    const double both = h[end] + h[next];
    if (n == 2) {
      equations(point, point) = 1;
      slopes[point] = parabola_end_slope(h[end], h[next], d[end], d[next]);
      return;
    }
    equations(point, point) = h[next];
    equations(point, neighbour) = both;
    slopes[point] = ((h[end] + 2 * both) * h[next] * d[end] + square(h[end]) * d[next]) / both;
  };
  close(0, 1, 0, 1);
  close(n, n - 1, n - 1, n - 2);
  BandSolver<double> solver;
  solver.factorise(equations.entries());
  solver.solve(slopes.data());
  return slopes;
}

}  // namespace

Coefficients isotropic(double stiffness, double damping, double mass) {
  const Eigen::Matrix2d one = Eigen::Matrix2d::Identity();
  return {stiffness * one, damping * one, mass * one};
}

CoefficientTable::CoefficientTable(std::vector<double> speeds, std::vector<Coefficients> rows,
                                   Interpolation interpolation)
    : speeds_(std::move(speeds)), rows_(std::move(rows)), interpolation_(interpolation) {
  if (std::ranges::adjacent_find(speeds_, std::greater_equal()) != speeds_.end()) {
    throw BadInput(code::bad_value, "the speeds must rise from each to the next: sort the table");
  }
  if (rows_.size() == 1) {
    speeds_.clear();
    return;
  }
  const auto spans = static_cast<Index>(rows_.size()) - 1;
  values_.resize(spans + 1, FlatCoefficients::SizeAtCompileTime);
  for (Index i = 0; i <= spans; ++i) values_.row(i) = flattened(rows_[i]);
  if (spans == 1 || interpolation == Interpolation::linear) return;

  const Vector widths = Vector::Map(speeds_.data() + 1, spans) - Vector::Map(speeds_.data(), spans);
  slopes_.resizeLike(values_);
  for (Index j = 0; j < values_.cols(); ++j) {
    const Vector chords = (values_.col(j).tail(spans) - values_.col(j).head(spans)).cwiseQuotient(widths);
    slopes_.col(j) =
        (interpolation == Interpolation::spline ? spline_slopes : monotone_slopes)(widths, chords);
  }
}

Coefficients CoefficientTable::at(double speed) const {
  if (speeds_.empty()) return rows_.front();
  const Index i = std::upper_bound(speeds_.begin() + 1, speeds_.end() - 1, speed) - speeds_.begin() - 1;
  const double width = speeds_[i + 1] - speeds_[i];
  const double t = (speed - speeds_[i]) / width;
  const FlatCoefficients rise = values_.row(i + 1) - values_.row(i);
  if (slopes_.size() == 0) return unflattened(values_.row(i) + t * rise);
  if (interpolation_ == Interpolation::monotone && (t < 0 || t > 1)) {
    const Index end = t < 0 ? i : i + 1;
    return unflattened(values_.row(end) + (speed - speeds_[end]) * slopes_.row(end));
  }
  return unflattened(values_.row(i) + t * t * (3 - 2 * t) * rise +
                     width * t * (1 - t) * ((1 - t) * slopes_.row(i) - t * slopes_.row(i + 1)));
}

}  // namespace heavyspot
