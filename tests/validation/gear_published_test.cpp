// The published values are those that open programs quote from the books, which were not opened.
#include <gmock/gmock.h>

#include "formats/gear_keys.h"
#include "gear/networks.h"
#include "gear/rating.h"

namespace heavyspot::gear {
namespace {

Rating rated(const std::map<std::string, std::string>& typed) {
  GearValues values;
  for (const auto& [key, text] : typed) values[key] = {text, key};
  return rate(pair_from(values));
}

double factor_of(const Rating& rating, FactorMethod method) {
  return rating.factors[static_cast<int>(method)].value.value_or(0);
}

TEST(PublishedGears, ShigleysExamples14_4And14_8) {
  EXPECT_NEAR(
      factor_of(rated({{"quality", "6"}, {"speed", "801.1 ft/min"}, {"form", "us"}}), FactorMethod::agma),
      1.377, 5e-4);
  EXPECT_NEAR(
      factor_of(rated({{"quality", "6"}, {"speed", "1120 rpm"}, {"diameter", "4.5 in"}, {"form", "us"}}),
                FactorMethod::agma),
      1.480, 5e-4);
}

TEST(PublishedGears, IsoTr6336_30Example1) {
  const Rating rating = rated({{"module", "8 mm"},
                               {"pinion_teeth", "17"},
                               {"wheel_teeth", "103"},
                               {"pinion_shift", "0.145"},
                               {"helix_angle", "15.8"},
                               {"face_width", "100 mm"},
                               {"centre_distance", "500 mm"},
                               {"dedendum", "1.4"},
                               {"grade", "5"},
                               {"material", "case-hardened"},
                               {"torque", "9000 N m"},
                               {"speed", "360 rpm"},
                               {"tip_relief", "70 um"}});
  const ToothMesh mesh = rating.mesh.value_or(ToothMesh{});
  EXPECT_NEAR(rating.pair.tangential_force(), 127352, 0.5);
  EXPECT_NEAR(rating.velocity, 2.664, 5e-4);
  EXPECT_NEAR(mesh.virtual_teeth[0], 18.905, 5e-4);
  EXPECT_NEAR(mesh.virtual_teeth[1], 114.543, 5e-4);
  EXPECT_NEAR(mesh.theoretical_stiffness, 17.8558, 1e-4);
  EXPECT_NEAR(mesh.single_stiffness, 12.3705, 1e-4);
  EXPECT_NEAR(mesh.mesh_stiffness, 17.4648, 3e-3);
  EXPECT_NEAR(factor_of(rating, FactorMethod::iso_b), 1.003, 5e-4);
  // These are not published. They come from a separate calculation in Python.
  EXPECT_NEAR(rating.velocity / mesh.resonance_velocity, 0.03959337, 1e-8);
  EXPECT_NEAR(factor_of(rating, FactorMethod::iso_c), 1.01192512, 1e-8);
}

TEST(PublishedGears, MethodBInEachRangeMatchesASeparateCalculation) {
  const ToothErrors errors{14.0 * 8 / 300, 14.0 * 9 / 300, 1};
  const std::vector<std::array<double, 3>> table{{0.5, 1.24613, 1.14632},
                                                 {0.8, 1.39381, 1.23412},
                                                 {1.0, 2.16227, 1.53140},
                                                 {1.3, 1.72704, 1.39924},
                                                 {2.0, 1.14674, 1.22301}};
  for (const auto& [ratio, spur, helical] : table) {
    EXPECT_NEAR(method_b(errors, 1.7, ratio, 300), spur, 1e-5);
    EXPECT_NEAR(method_b(errors, 2.8, ratio, 300), helical, 1e-5);
  }
}

TEST(PublishedGears, TheGrownNetworkTakesAboutThePapersStepsAndTheRootMeetsItsError) {
  const NetworkComparison comparison = compare_networks(1);
  EXPECT_EQ(comparison.training_points, 147);
  EXPECT_EQ(comparison.test.values.size(), 287);
  EXPECT_NEAR(comparison.trials.front().steps, 108, 5);
  for (const NetworkTrial& trial : comparison.trials) {
    EXPECT_EQ(trial.worst_on_test < 0.014, trial.inputs != "speed")
        << trial.network << " on " << trial.inputs;
  }
}

}  // namespace
}  // namespace heavyspot::gear
