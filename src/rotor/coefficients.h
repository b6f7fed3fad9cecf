#pragma once

#include <string>
#include <vector>

#include "core/matrix.h"

namespace heavyspot {

/// The force on a point that moves by q = (x, y) is −(K q + C q′ + M q″). SI.
struct Coefficients {
  Eigen::Matrix2d stiffness = Eigen::Matrix2d::Zero();
  Eigen::Matrix2d damping = Eigen::Matrix2d::Zero();
  Eigen::Matrix2d mass = Eigen::Matrix2d::Zero();
};

/// The same in every direction.
[[nodiscard]] Coefficients isotropic(double stiffness, double damping, double mass = 0);

enum class Interpolation {
  monotone,  ///< A cubic that never overshoots its points (PCHIP); straight beyond the ends
  linear,
  spline,  ///< A not-a-knot cubic spline, whose end pieces continue beyond the ends
};
inline const std::vector<std::string> interpolation_names{"monotone", "linear", "spline"};

/// Coefficients against running speed.
class CoefficientTable {
 public:
  CoefficientTable(const Coefficients& constant = {}) : rows_{constant} {}
  /// One row for each speed (rad/s). Throws BadInput unless the speeds rise.
  CoefficientTable(std::vector<double> speeds, std::vector<Coefficients> rows,
                   Interpolation interpolation = Interpolation::monotone);

  [[nodiscard]] Coefficients at(double speed) const;

  /// Empty if the coefficients are constant.
  [[nodiscard]] const std::vector<double>& speeds() const { return speeds_; }
  [[nodiscard]] const std::vector<Coefficients>& rows() const { return rows_; }
  [[nodiscard]] Interpolation interpolation() const { return interpolation_; }

 private:
  std::vector<double> speeds_;
  std::vector<Coefficients> rows_;
  Interpolation interpolation_ = Interpolation::monotone;
  Matrix values_;  ///< A row for each speed, a column for each of the twelve coefficients
  Matrix slopes_;
};

}  // namespace heavyspot
