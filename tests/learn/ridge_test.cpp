#include "learn/ridge.h"

#include <gtest/gtest.h>

namespace heavyspot::learn {
namespace {

using Complex = std::complex<double>;

ExampleGroup example(Complex first, Complex second, Complex output) {
  return {ComplexMatrix{{first, second}}, ComplexMatrix{{output}}};
}

RidgeChoice chosen_by_error(const std::vector<ExampleGroup>& groups) {
  return cross_validate_ridge(groups, [&](std::size_t g, const ComplexMatrix& map) {
    return std::norm(groups[g].inputs(0) * map(0) + groups[g].inputs(1) * map(1) - groups[g].outputs(0));
  });
}

TEST(Ridge, ShrinksByItsPenaltyAndLeavesEachGroupOut) {
  const Complex i(0, 1);
  const RidgeChoice choice = fit_ridge({example(i, 0, 2), example(2, 0, 6.0 * i)}, 0.2);
  EXPECT_NEAR(std::abs(choice.fit.map(0) - 10.0 * i / 6.0), 0, 1e-12);
  EXPECT_NEAR(std::abs(choice.without[1].map(0) + i), 0, 1e-12);
  EXPECT_NEAR(choice.fit.novelty(ComplexVector::Unit(2, 1)), 1, 1e-12);
  EXPECT_NEAR(choice.fit.novelty(ComplexVector::Unit(2, 0)), std::sqrt(1.0 / 6), 1e-12);
}

TEST(Ridge, AnInputLikeTheExamplesIsNotNovelButItsMirrorImageIs) {
  const Complex i(0, 1);
  const Ridge fit = fit_ridge({example(1, i, 1), example(i, -1, i)}, 1e-6).fit;
  EXPECT_LT(fit.novelty(Eigen::Vector2cd(1, i)), 0.01);
  EXPECT_GT(fit.novelty(Eigen::Vector2cd(1, -i)), 0.99);
}

TEST(Ridge, CrossValidationTrustsALawAndDistrustsNoise) {
  EXPECT_LT(
      chosen_by_error({example(1, 2, 3), example(2, 1, 3), example(1, -1, 0), example(3, 1, 4)}).penalty,
      1e-7);
  EXPECT_EQ(
      chosen_by_error({example(1, 0, 1), example(1, 0, -1), example(0, 1, 1), example(0, 1, -1)}).penalty, 1);
}

}  // namespace
}  // namespace heavyspot::learn
