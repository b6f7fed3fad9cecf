#include <gmock/gmock.h>

#include "balance/advice/trial.h"
#include "balance/balance.h"
#include "balance/solve/solve.h"
#include "balance/verdict/standards.h"
#include "support/phasor_matchers.h"
#include "support/random_machine.h"

namespace heavyspot {
namespace {

Phasor published(double size, double angle_deg) { return std::polar(size, radians(angle_deg)); }

// Foiles, Allaire and Gunter 2000, "Min-max optimum flexible rotor balancing": a 1150 MW turbine-generator.
// Each row has the size and angle of the reading and of its four coefficients. The answer is recomputed from
// them.
TEST(PublishedSolution, MinMaxWithMassLimits) {
  const Matrix table{{55, 259, 9.8, 117, 17, 124, 7.2, 114, 38.5, 77},
                     {45, 118, 2.7, 43, 14.3, 317, 4.5, 213, 14.3, 270},
                     {124, 21, 12.5, 323, 25, 261, 15.2, 158, 30, 238},
                     {138, 349, 22.4, 92, 32.6, 45, 23.3, 315, 27.8, 210},
                     {107, 349, 26, 94, 40.3, 9, 25, 330, 34, 213},
                     {90, 280, 40.3, 355, 43, 144, 29.6, 61, 65.4, 322},
                     {58, 354, 20.6, 339, 32.3, 152, 36.7, 41, 61.8, 322},
                     {108, 201, 12.6, 226, 37.6, 52, 18.8, 153, 26, 176},
                     {88, 190, 13.4, 209, 26.9, 76, 47.5, 98, 71.7, 312},
                     {56, 48, 13.4, 154, 22.4, 307, 52, 299, 102, 165},
                     {73, 158, 5.4, 24, 7.2, 199, 22.4, 2, 27.8, 99}};
  ComplexMatrix rows(11, 5);
  for (Index k = 0; k < rows.size(); ++k)
    rows(k % 11, k / 11) = published(table(k % 11, k / 11 * 2), table(k % 11, k / 11 * 2 + 1));
  const Sensitivity machine = machine_of(rows.col(0), rows.rightCols(4));
  Job job = job_for(machine, Objective::min_max);
  for (Plane& plane : job.planes) plane.max_mass = 3.402;
  const ComplexVector weights = solve(job, machine).weights;
  EXPECT_THAT(weights(0), IsNearPhasor(published(3.402, 91.021), 1e-3));
  EXPECT_THAT(weights(1), IsNearPhasor(published(2.32238, 354.576), 1e-3));
  EXPECT_THAT(weights(2), IsNearPhasor(published(1.36331, 317.692), 1e-3));
  EXPECT_THAT(weights(3), IsNearPhasor(published(1.77821, 309.679), 1e-3));
}

// Goodman 1964, "A least-squares method for computing balance corrections".
TEST(PublishedSolution, MinMaxEqualisesThreeReadings) {
  const Sensitivity machine =
      machine_of(ComplexVector{{1.0, -1.0, 0.0}}, ComplexMatrix{{3.0, -2.0}, {5.0, -2.0}, {5.0, -3.0}});
  const ComplexVector weights = solve(job_for(machine, Objective::min_max), machine).weights;
  EXPECT_THAT(weights(0), IsNearPhasor(1.0, 1e-6));
  EXPECT_THAT(weights(1), IsNearPhasor(1.8, 1e-6));
}

// Shreve's four-run example, whose answer of 59 at 42° was found by drawing.
TEST(PublishedSolution, FourRunsWithoutPhase) {
  Job job{.method = Method::amplitude_only, .sensors{{.name = "s"}}, .planes{{.name = "A"}}};
  for (const auto& [weight, amplitude] : {std::pair(Phasor(), 10.0),
                                          {published(50, 0), 7},
                                          {published(50, 120), 12},
                                          {published(50, 240), 18}}) {
    job.runs.push_back({.weights{weight}, .readings{Reading{amplitude, false}}});
  }
  EXPECT_THAT(balance(job).corrections[0].ideal, IsNearPhasor(published(59, 42), 1));
}

TEST(PublishedSolution, AWeightSplitOntoTwoOfSixteenHoles) {
  Plane plane;
  for (int h = 0; h < 16; ++h) plane.holes.push_back({two_pi * h / 16});
  const Pieces pieces = ways_to_place(plane, {.mass = unlimited}, published(1.32, 304.64)).front().added;
  ASSERT_EQ(pieces.size(), 2);
  EXPECT_NEAR(pieces[0].mass, 0.62, 0.005);
  EXPECT_NEAR(pieces[1].mass, 0.73, 0.005);
}

// The worked values in the tests of pyPRB, and the trial mass of the Balanset-1A.
TEST(PublishedSolution, TolerancesAndTrialMass) {
  EXPECT_NEAR(1e6 * permissible_unbalance(6.3e-3, {150}, from_rpm(1500)).si, 6015, 1.5);
  EXPECT_NEAR(1e6 * permissible_unbalance(6.3e-3, {120}, from_rpm(1480)).si, 4878, 0.5);
  EXPECT_NEAR(1e6 * permissible_unbalance(6.3e-3, {2.5}, from_rpm(10'000)).si, 15.0, 0.05);
  EXPECT_NEAR(api_unbalance(parse<Mass>("1000 lb"), from_rpm(4000)).si, parse<Unbalance>("1 oz in").si,
              1e-12);
  EXPECT_NEAR(1e3 * safe_trial_mass({10}, {0.05}, from_rpm(3000)), 1.4, 0.05);
}

}  // namespace
}  // namespace heavyspot
