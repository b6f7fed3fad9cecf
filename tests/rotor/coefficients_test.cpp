#include "rotor/coefficients.h"

#include <gtest/gtest.h>

namespace heavyspot {
namespace {

double stiffness_between(Interpolation interpolation, double speed) {
  const std::vector<Coefficients> rows{isotropic(1, 0), isotropic(2, 0), isotropic(8, 0), isotropic(8.5, 0),
                                       isotropic(3, 0)};
  return CoefficientTable({0, 1, 3, 4, 7}, rows, interpolation).at(speed).stiffness(1, 1);
}

// The values are SciPy's PchipInterpolator and CubicSpline.
TEST(CoefficientTable, EachInterpolationMatchesSciPy) {
  const std::vector<std::array<double, 3>> expected{{0.4, 1.263578947, 0.9748},
                                                    {2, 5.156733746, 5.183333333},
                                                    {3.5, 8.349264706, 8.548958333},
                                                    {6, 6.018518519, 4.95},
                                                    {8, -0.5833333333, 2.333333333}};
  for (const auto& [speed, monotone, spline] : expected) {
    EXPECT_NEAR(stiffness_between(Interpolation::monotone, speed), monotone, 1e-8) << speed;
    EXPECT_NEAR(stiffness_between(Interpolation::spline, speed), spline, 1e-8) << speed;
  }
  EXPECT_DOUBLE_EQ(stiffness_between(Interpolation::linear, 2), 5);
  EXPECT_DOUBLE_EQ(stiffness_between(Interpolation::linear, -2), -1);
}

}  // namespace
}  // namespace heavyspot
