#include "gear/rating.h"

#include <gmock/gmock.h>

#include "gear/agma.h"
#include "gear/networks.h"
#include "support/refusal.h"

namespace heavyspot::gear {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

GearPair spur_pair(double velocity) {
  GearPair pair{
      .module = 0.004, .face_width = 0.04, .velocity = velocity, .force = 14000, .accuracy = 7, .grade = 7};
  pair.gears = {Gear{.teeth = 25, .material = Material::case_hardened},
                Gear{.teeth = 75, .material = Material::case_hardened}};
  return pair;
}

double value_by(FactorMethod method, const GearPair& pair) {
  return rate(pair, method).factors[0].value.value_or(0);
}

TEST(AgmaCurves, EndWhereTheChartDoes) {
  EXPECT_DOUBLE_EQ(AgmaCurve(6).end_velocity(), 50);
  EXPECT_NEAR(AgmaCurve(6, true).end_velocity(), 10000 * 0.3048 / 60, 1e-9);
  EXPECT_NEAR(AgmaCurve(12)(16.1137), 1.91681, 1e-5);
  EXPECT_THAT(refusal([] { return AgmaCurve(12)(16.2); }),
              StartsWith("3 out-of-range: the curve for Av 12 ends at 16.11 m/s"));
  EXPECT_THAT(refusal([] { return AgmaCurve(5); }), StartsWith("3 out-of-range"));
  EXPECT_THAT(refusal([] { return network_factor(12, 16.2); }), StartsWith("3 out-of-range"));
}

TEST(AgmaCurves, TakeTheAccuracyFromAPitchDeviationRoundedUp) {
  GearPair pair = spur_pair(5);
  pair.accuracy.reset();
  pair.pitch_deviation = 13.3e-6;  // The tolerance at Av 5 is 6.7 µm, and doubles every two numbers.
  EXPECT_EQ(accuracy_of(pair), 7);
  pair.pitch_deviation = 13.5e-6;
  EXPECT_EQ(accuracy_of(pair), 8);
}

TEST(GearNetwork, FollowsTheFormulaOnAndBetweenTheCurves) {
  for (int halves = 12; halves <= 24; ++halves) {
    const AgmaCurve curve(halves / 2.0);
    for (const double share : {0.0, 0.003, 0.1, 0.47, 1.0}) {
      const double velocity = share * curve.end_velocity();
      EXPECT_NEAR(network_factor(halves / 2.0, velocity) / curve(velocity), 1, 5e-4);
    }
  }
}

TEST(GearRating, WarnsInAndAboveResonanceWhereMethodCRefuses) {
  const double resonance = mesh_of(spur_pair(1)).resonance_velocity;
  EXPECT_THAT(rate(spur_pair(0.1 * resonance)).warnings, testing::IsEmpty());
  EXPECT_THAT(all_of(rate(spur_pair(resonance)).warnings), HasSubstr("these gears run there"));
  EXPECT_THAT(all_of(rate(spur_pair(2 * resonance)).warnings), HasSubstr("pass through it"));
  EXPECT_THAT(refusal([&] { require_a_factor(rate(spur_pair(resonance), FactorMethod::iso_c)); }),
              StartsWith("3 out-of-range"));
  EXPECT_GT(value_by(FactorMethod::iso_b, spur_pair(resonance)),
            value_by(FactorMethod::iso_b, spur_pair(2 * resonance)));
}

TEST(GearRating, MethodCNeverFallsWithSpeedAsItsPublishedFormWould) {
  const double per_velocity = speed_index(spur_pair(1), 1);
  EXPECT_NEAR(value_by(FactorMethod::iso_c, spur_pair(7 / per_velocity)), 1 + (26.8 / 350 + 0.0193) * 7,
              1e-12);
  GearPair din = spur_pair(1 / per_velocity);
  din.din_grade = 8;
  EXPECT_NEAR(value_by(FactorMethod::iso_c, din), 1 + 24.5 / 350 + 0.0193, 1e-12);
}

TEST(GearRating, RunningInFollowsTheMaterialAndTheSpeed) {
  GearPair pair = spur_pair(1);
  pair.form_deviation = 100e-6;
  const ToothMesh mesh = mesh_of(pair);
  const auto remaining_um = [&](Material material, double velocity) {
    for (Gear& gear : pair.gears) gear = {.teeth = gear.teeth, .material = material, .contact_limit = 800e6};
    return tooth_errors(pair, mesh, velocity).form * mesh.load_n_mm / mesh.single_stiffness;
  };
  EXPECT_NEAR(remaining_um(Material::case_hardened, 3), 97, 1e-9);
  EXPECT_NEAR(remaining_um(Material::through_hardened, 3), 100 - 16000.0 / 800, 1e-9);
  EXPECT_NEAR(remaining_um(Material::through_hardened, 7), 100 - 12800.0 / 800, 1e-9);
  EXPECT_NEAR(remaining_um(Material::grey_iron, 12), 89, 1e-9);
}

TEST(GearRating, NamesWhatEachMethodLacksAndRefusesImpossibleGears) {
  EXPECT_THAT(refusal([] { require_a_factor(rate({.velocity = 3})); }),
              HasSubstr("iso-b needs module, face_width, pinion_teeth and wheel_teeth"));
  GearPair pair = spur_pair(5);
  pair.centre_distance = 0.19;
  EXPECT_THAT(refusal([&] { return rate(pair); }), HasSubstr("these teeth need 200.00 mm"));
  pair.centre_distance = 0.205;
  EXPECT_THAT(rate(pair, FactorMethod::iso_b).factors[0].refusal.message, HasSubstr("lose contact"));
}

}  // namespace
}  // namespace heavyspot::gear
