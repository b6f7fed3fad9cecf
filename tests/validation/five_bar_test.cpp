// The figures are from a separate Python model of the paper's linkage, integrated by SciPy.
#include "support/five_bar.h"

#include <gtest/gtest.h>

#include "core/statistics.h"
#include "linkage/learning.h"

namespace heavyspot::linkage {
namespace {

TEST(FiveBar, ThePapersDesignHasItsPublishedAcceleration) {
  const Analysis found = analyse(paper_task(), paper_sizes);
  EXPECT_NEAR(found.cycle.mechanism().l1, 0.1, 1e-12);
  EXPECT_NEAR(found.cycle.mechanism().l2, 0.5, 1e-12);
  EXPECT_NEAR(found.servo_acceleration.range.least, -1.3691, 1e-4);
  EXPECT_NEAR(found.servo_acceleration.range.most, 5.1438, 1e-4);
  EXPECT_NEAR(found.servo_acceleration.rms, 1.58362, 1e-5);
  EXPECT_NEAR(degrees(found.transmission_at_d.range.least), 14.498, 1e-3);
  EXPECT_NEAR(degrees(found.transmission_at_c.range.least), 65.549, 1e-3);
  EXPECT_NEAR(found.crank_motor.torque.rms, 0.716043, 1e-5);
  EXPECT_NEAR(found.servo_motor.torque.range.most, 2.65695, 1e-4);
  EXPECT_NEAR(found.servo_motor.power.range.peak(), 2.9125, 1e-4);

  const Instant now = found.cycle.at_time(2);
  EXPECT_NEAR(now.joints.value.servo, 0.627402, 1e-6);
  EXPECT_NEAR(now.joints.second.servo, -1.016885, 1e-6);
  EXPECT_NEAR(found.dynamics.terms(now.pose, {}).inertia.shared, -0.0072196, 1e-7);
  EXPECT_NEAR(found.torque(now).crank, -1.031559, 1e-6);
}

TEST(FiveBar, TheCrossedBranchOfACircleVariesInSpeedByNineToFour) {
  Task task = paper_task();
  task.branch = Branch::cw;
  const Analysis found = analyse(task, paper_sizes);
  EXPECT_NEAR(found.tool_speed.range.most / found.tool_speed.range.least, 2.25, 1e-6);
  EXPECT_NEAR(found.servo_acceleration.range.least, -1.515, 1e-3);
  EXPECT_NEAR(found.servo_acceleration.range.most, 4.864, 1e-3);
}

TEST(FiveBar, AnEllipseFromPointsHasTheExactEllipsesLinksAndSpeeds) {
  const Cycle cycle(task_along(on_ellipse, 90), {0.42, 0.3, 0.5});
  EXPECT_NEAR(cycle.mechanism().l1, 0.09812477, 3e-6);
  EXPECT_NEAR(cycle.mechanism().l2, 0.49731927, 3e-6);
  EXPECT_NEAR(cycle.branches()[0].pace.least, 0.069241, 1e-4);
  EXPECT_NEAR(cycle.branches()[1].pace.most, 0.175301, 2e-4);
}

TEST(FiveBar, EverySeedFindsTheOptimumOfADenseGrid) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const DesignSearch tight = search_sizes(paper_task(), paper_ranges, {.margin = 0, .seed = seed});
    EXPECT_NEAR(tight.cost, 0.720172, 2e-5) << seed;
    EXPECT_NEAR(tight.sizes.l3, 0.4, 1e-4) << seed;
    EXPECT_NEAR(search_sizes(paper_task(), paper_ranges, {.seed = seed}).cost, 0.744868, 2e-5) << seed;
  }
}

TEST(FiveBar, ThePapersGeneticAlgorithmComesNearThatOptimum) {
  const DesignSearch found = search_sizes(paper_task(), paper_ranges, {.mode = SearchMode::paper});
  EXPECT_EQ(found.evaluations, 54'300);
  EXPECT_NEAR(20 * square(found.cost), 10.39, 0.02);
}

TEST(FiveBar, BothOfThePapersLawsGiveTheErrorsOfAStiffSolver) {
  const Task task = paper_task();
  const Learning found =
      simulate_learning(Cycle(task, paper_sizes), task.loads, {{Law::pd, Law::exponential_d}});
  const std::vector<std::vector<std::array<double, 3>>> crank_servo_tool{{{3.056e-3, 1.655e-2, 3.728e-3},
                                                                          {1.690e-5, 9.243e-5, 1.805e-5},
                                                                          {2.111e-7, 2.729e-6, 3.977e-7},
                                                                          {9.572e-8, 1.318e-6, 1.920e-7}},
                                                                         {{6.057e-3, 3.640e-2, 6.740e-3},
                                                                          {1.464e-5, 1.007e-4, 2.015e-5},
                                                                          {2.114e-7, 2.731e-6, 3.980e-7},
                                                                          {9.579e-8, 1.318e-6, 1.921e-7}}};
  for (std::size_t law = 0; law < 2; ++law) {
    for (std::size_t k = 0; k < 4; ++k) {
      const TrialRecord& trial = found.series[law].trials.at(k);
      const auto [crank, servo, tool] = crank_servo_tool[law][k];
      EXPECT_NEAR(trial.peak_error.crank / crank, 1, 0.005) << law << k;
      EXPECT_NEAR(trial.peak_error.servo / servo, 1, 0.005) << law << k;
      EXPECT_NEAR(trial.peak_tool_error / tool, 1, 0.005) << law << k;
    }
  }
}

TEST(FiveBar, ModelInverseLearningGoesOnWhereThePapersLawStalls) {
  const Task task = paper_task();
  for (const double mass_error : {0.2, -0.2}) {
    const Learning found = simulate_learning(Cycle(task, paper_sizes), task.loads,
                                             {.laws = {Law::model_inverse, Law::pd},
                                              .trials = 5,
                                              .rate = 1000,
                                              .kp = 50,
                                              .kd = 2,
                                              .mass_error = mass_error});
    EXPECT_NEAR(found.series[0].trials[0].peak_error.largest(), mass_error > 0 ? 0.02450 : 0.02821, 1e-4);
    EXPECT_LT(found.series[0].trials.at(4).peak_error.largest(), 1e-5);
    EXPECT_GT(found.series[1].trials.at(4).peak_error.largest(), 5e-4);
  }
}

}  // namespace
}  // namespace heavyspot::linkage
