#include "support/job_text.h"
#include "support/phasor_matchers.h"

namespace heavyspot {
namespace {

std::string sensors_and_two_planes(int sensors) {
  std::string text = "[[plane]]\nname = 'A'\n[[plane]]\nname = 'B'\n";
  for (int s = 1; s <= sensors; ++s) text += fmt::format("[[sensor]]\nname = 's{}'\nunit = 'um'\n", s);
  return text;
}

// Brüel & Kjær, "Static and Dynamic Balancing of Rigid Rotors", example 6, recomputed from its readings.
TEST(PublishedJob, TwoPlanesAndTwoSensors) {
  const Outcome outcome = run_program({"balance", "examples/typed/job.toml", "--json"});
  EXPECT_THAT(correction_of(outcome, 0), IsNearPhasor(at_degrees(1.97947, 236.170), 1e-4));
  EXPECT_THAT(correction_of(outcome, 1), IsNearPhasor(at_degrees(1.07051, 121.844), 1e-4));
}

// Goodman 1964, "A least-squares method for computing balance corrections": 17/21 and 31/21.
TEST(PublishedJob, LeastSquaresWithASpareSensor) {
  const Outcome outcome = balance_text(
      ScratchFolder(), lag_against + sensors_and_two_planes(3) +
                           run_table("readings = ['1 @ 0', '1 @ 180', '0']") +
                           run_table("weights.A = '1 g @ 0'\nreadings = ['4 @ 0', '4 @ 0', '5 @ 0']") +
                           run_table("weights.B = '1 g @ 0'\nreadings = ['1 @ 180', '3 @ 180', '3 @ 180']"));
  EXPECT_THAT(correction_of(outcome, 0), IsNearPhasor(17.0 / 21, 1e-9));
  EXPECT_THAT(correction_of(outcome, 1), IsNearPhasor(31.0 / 21, 1e-9));
}

// Feese and Grazier 2004, "Balance This!", 33rd Turbomachinery Symposium, recomputed from its readings.
TEST(PublishedJob, TheFirstTrialIsLeftOn) {
  const Outcome outcome = balance_text(
      ScratchFolder(),
      "[conventions]\nweight_angles = 'with-rotation'\nphase = 'lead'\n" + sensors_and_two_planes(4) +
          run_table("readings = ['0.68 @ 32', '0.56 @ 86', '1.94 @ 231', '2.07 @ 335']") +
          run_table(
              "weights.A = '11.1 g @ 35'\nreadings = ['1.31 @ 1', '1.25 @ 75', '0.93 @ 251', '1 @ 342']") +
          run_table("weights = { A = '11.1 g @ 35', B = '3.7 g @ 135' }\nreadings = ['0.54 @ 9', '0.52 @ "
                    "75', '0.81 @ 196', '0.9 @ 296']"));
  EXPECT_THAT(correction_of(outcome, 0), IsNearPhasor(at_degrees(15.3298, 2.900), 1e-3));
  EXPECT_THAT(correction_of(outcome, 1), IsNearPhasor(at_degrees(6.61689, 112.874), 1e-3));
}

TEST(ExampleFan, TheWeightsLieOppositeItsHiddenUnbalance) {
  const Outcome outcome = run_program({"balance", "examples/fan/job.toml", "--json"});
  EXPECT_THAT(correction_of(outcome, 0), IsNearPhasor(at_degrees(14, 250), 0.2));
  EXPECT_THAT(correction_of(outcome, 1), IsNearPhasor(at_degrees(9, 125), 0.2));
  EXPECT_EQ(outcome.err, "");
}

}  // namespace
}  // namespace heavyspot
