#include <gmock/gmock.h>

#include <functional>

#include "balance/solve/solve.h"
#include "balance/solve/worst_case.h"
#include "support/phasor_matchers.h"
#include "support/random_machine.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using Cost = std::function<double(const ComplexVector&)>;

double peak_left(const Sensitivity& machine, const ComplexVector& weights) {
  return rows_of(machine).at(weights).cwiseAbs().maxCoeff();
}

/// Any shape, and one in three with a plane that others repeat exactly. No plane is dropped for being alike.
std::pair<Job, Sensitivity> any_problem(Dice& dice, Objective objective) {
  const int rows = dice.from(1, 12);
  Sensitivity machine = random_machine(dice, rows, dice.from(1, 5));
  if (machine.influence.cols() > 2 && dice.from(0, 2) == 0) {
    machine.influence.col(2) = dice.phasor() * machine.influence.col(0) + machine.influence.col(1);
  }
  Job job = job_for(machine, objective);
  job.solve.independence = 0;
  return {job, machine};
}

/// No weights can do better than least squares does on any mix of the rows, and Lawson's iteration finds the
/// mix for which that bound is tight.
double floor_of_peak(const Sensitivity& machine, double good_enough) {
  Vector mix = Vector::Ones(machine.as_found.size());
  double floor = 0;
  for (int count = 0; count < 3000 && floor < good_enough; ++count) {
    mix /= mix.sum();
    const Residuals mixed = rows_of(machine).weighted(mix.cwiseSqrt());
    const ComplexVector best = least_squares(mixed).x;
    floor = mixed.at(best).norm();
    mix = mix.cwiseProduct(rows_of(machine).at(best).cwiseAbs());
  }
  return floor;
}

/// The most that steps of every length, in the planes that were kept, gain on a convex cost. The cost is
/// infinite beyond a limit.
double gain_nearby(const Solution& solution, const Cost& cost, Dice& dice) {
  const double reached = cost(solution.weights);
  double least = reached;
  for (int count = 0; count < 150; ++count) {
    const Residuals moves{solution.problem.directions, solution.weights};
    least = std::min(least,
                     cost(moves.at(std::pow(10, dice.between(-4, 0)) * dice.matrix(moves.matrix.cols(), 1))));
  }
  return std::isfinite(reached) ? reached - least : HUGE_VAL;
}

TEST(MinMax, ReachesTheDualBoundOnRandomProblems) {
  Dice dice(1);
  for (int count = 0; count < 60; ++count) {
    const auto [job, machine] = any_problem(dice, Objective::min_max);
    const double peak = peak_left(machine, solve(job, machine).weights);
    EXPECT_LE(peak, 1e-7 + 1.001 * floor_of_peak(machine, peak / 1.001 - 1e-8)) << count;
  }
}

TEST(MinMax, SiftingThousandsOfRowsMissesNone) {
  Dice dice(2);
  Sensitivity machine = random_machine(dice, 3000, 3);
  const ComplexVector weights = solve(job_for(machine, Objective::min_max), machine).weights;
  const double peak = peak_left(machine, weights);
  // The few rows at the peak, solved on their own, allow nothing lower.
  const Vector active = (rows_of(machine).at(weights).cwiseAbs().array() > 0.999 * peak).cast<double>();
  const Residuals few = rows_of(machine).weighted(active);
  EXPECT_LE(peak, 1.0001 * floor_of_peak(machine_of(few.offset, few.matrix), peak / 1.0001));
}

TEST(Objectives, AreOptimalWithinMassLimitsAndLocks) {
  Dice dice(3);
  for (int count = 0; count < 120; ++count) {
    const Objective objective = count % 2 == 0 ? Objective::least_squares : Objective::min_max;
    auto problem = any_problem(dice, objective);
    Job& job = problem.first;
    const Sensitivity& machine = problem.second;
    for (Plane& plane : job.planes) {
      if (dice.from(0, 3) > 0) plane.max_mass = std::pow(10, dice.between(-2, 0.3));
    }
    if (job.planes.size() > 1 && count % 3 == 0) job.planes[0] = {.name = "A", .locked = dice.phasor()};
    const Solution solution = solve(job, machine);
    if (job.planes[0].locked) {
      EXPECT_EQ(solution.weights(0), *job.planes[0].locked);
    }
    const Cost cost = [&](const ComplexVector& weights) {
      for (Index p = 0; p < weights.size(); ++p) {
        if (std::abs(weights(p)) > job.planes[p].max_mass * (1 + 1e-12)) return HUGE_VAL;
      }
      return solution.problem.size_of(rows_of(machine).at(weights));
    };
    EXPECT_LE(gain_nearby(solution, cost, dice), 1e-5) << count;
  }
}

TEST(Objectives, KeepEveryReadingWithinItsLimit) {
  Dice dice(4);
  for (int count = 0; count < 90; ++count) {
    const auto objective =
        std::array{Objective::least_squares, Objective::min_max, Objective::least_weight}[count % 3];
    auto problem = any_problem(dice, Objective::min_max);
    Job& job = problem.first;
    const Sensitivity& machine = problem.second;
    const double limit = 0.05 + dice.between(1.01, 1.5) * peak_left(machine, solve(job, machine).weights);
    job.solve.objective = objective;
    job.solve.limits.assign(machine.rows.size(), limit);
    if (objective != Objective::least_weight) job.solve.minimise = {0};
    const Cost cost = [&](const ComplexVector& weights) {
      if (peak_left(machine, weights) > limit * (1 + 1e-6)) return HUGE_VAL;
      return objective == Objective::least_weight ? weights.cwiseAbs().sum()
                                                  : std::abs(rows_of(machine).at(weights)(0));
    };
    EXPECT_LE(gain_nearby(solve(job, machine), cost, dice), 1e-4) << count;
  }
}

TEST(Objectives, RefuseLimitsThatNoWeightsMeet) {
  // Two readings that the plane moves alike, 2 apart: neither can be brought under 1 while the other is.
  const Sensitivity machine = machine_of(ComplexVector{{1.0, 3.0}}, ComplexMatrix::Ones(2, 1));
  Job job = job_for(machine, Objective::least_weight);
  job.solve.limits = {0.8, 0.8};
  EXPECT_THAT(refusal([&] { return solve(job, machine); }),
              testing::AllOf(HasSubstr("3 limit-unreachable"), HasSubstr("1.00 counts pk")));
  job.solve.limits = {1.25, 1.25};
  EXPECT_THAT(solve(job, machine).weights(0), IsNearPhasor(-1.75, 1e-6));
  job.solve.limits = {4.0, 4.0};
  EXPECT_EQ(solve(job, machine).weights(0), 0.0);
}

TEST(Objectives, DoNotDependOnTheScaleOfAnyUnit) {
  Dice dice(5);
  for (const auto objective :
       {Objective::least_squares, Objective::min_max, Objective::robust, Objective::least_weight}) {
    Sensitivity machine = random_machine(dice, 8, 3);
    for (Index i = 0; i < 4; ++i) machine.rows[i].scale.unit = parse_sensor_unit("um");
    Job job = job_for(machine, objective);
    job.planes[0].max_mass = 0.2;
    job.solve.limits.assign(8, 0.95 * machine.as_found.cwiseAbs().maxCoeff());
    const ComplexVector plain = solve(job, machine).weights;
    machine.as_found.head(4) *= 1e-9;
    machine.influence.topRows(4) *= 1e-9;
    for (Index i = 0; i < 4; ++i) *job.solve.limits[i] *= 1e-9;
    machine.influence *= 1e6;
    job.planes[0].max_mass /= 1e6;
    EXPECT_LT((1e6 * solve(job, machine).weights - plain).norm(), 1e-4 * plain.norm());
  }
}

TEST(Objectives, MorePlanesThanReadingsShareTheLightestWeights) {
  const Sensitivity machine = machine_of(ComplexVector::Constant(1, 10), ComplexMatrix{{1.0, Phasor(0, 2)}});
  for (const auto objective : {Objective::least_squares, Objective::min_max}) {
    Job job = job_for(machine, objective);
    const Solution free = solve(job, machine);
    EXPECT_EQ(all_of(free.warnings), "");
    EXPECT_THAT(free.weights(0), IsNearPhasor(-2, 1e-9));
    EXPECT_THAT(free.weights(1), IsNearPhasor(Phasor(0, 4), 1e-9));
    job.planes[1].max_mass = 3;
    EXPECT_THAT(solve(job, machine).weights(0), IsNearPhasor(-4, 1e-3));
  }
}

TEST(Robust, SurvivesOneSensorThatReadsNonsense) {
  Dice dice(6);
  int saved = 0;
  for (int count = 0; count < 100; ++count) {
    Sensitivity machine = random_machine(dice, 6, 2);
    const ComplexVector right = dice.matrix(2, 1);
    machine.as_found = Residuals{machine.influence, 0.02 * dice.matrix(6, 1)}.at(-right);
    const double wildness = std::pow(10, dice.between(0, 2));
    machine.as_found(3) = 3 * wildness * dice.phasor();
    machine.influence.row(3) = wildness * dice.matrix(1, 2);
    const Solution solution = solve(job_for(machine, Objective::robust), machine);
    saved += (solution.weights - right).norm() < 0.1 * right.norm() &&
             all_of(solution.warnings).find("'s3'") != std::string::npos;
  }
  EXPECT_GE(saved, 93);
}

TEST(Robust, NeedsTwoSpareReadings) {
  Dice dice(7);
  const Sensitivity machine = random_machine(dice, 3, 2);
  EXPECT_THAT(refusal([&] { return solve(job_for(machine, Objective::robust), machine); }),
              HasSubstr("3 not-enough-data"));
}

TEST(WorstCase, MinimisesTheReachOfTheErrorEllipses) {
  Dice dice(8);
  for (int count = 0; count < 8; ++count) {
    Sensitivity machine = random_machine(dice, 5, 2);
    for (Index i = 0; i < 5; ++i)
      machine.row_covariance.emplace_back(0.01 * (i + 1) * Matrix::Identity(6, 6));
    // With round errors the worst point is known in closed form.
    const Cost round = [&](const ComplexVector& weights) {
      const Vector spread =
          (Vector::LinSpaced(5, 0.01, 0.05) * -2 * std::log(0.05) * (1 + weights.squaredNorm())).cwiseSqrt();
      return (rows_of(machine).at(weights).cwiseAbs() + spread).maxCoeff();
    };
    const Job job = job_for(machine, Objective::worst_case);
    EXPECT_LE(gain_nearby(solve(job, machine), round, dice), 1e-5);
    machine.shared_errors = {0.2 * dice.matrix(5, 3), 0.2 * dice.matrix(5, 3)};
    const Cost any = [&](const ComplexVector& weights) {
      return worst_residuals(machine, weights).cwiseAbs().maxCoeff();
    };
    EXPECT_LE(gain_nearby(solve(job, machine), any, dice), 1e-5);
  }
}

TEST(WorstCase, AnErrorAcrossTheResidualAddsInQuadrature) {
  Sensitivity machine = machine_of(ComplexVector::Constant(1, 3), ComplexMatrix::Ones(1, 1));
  machine.shared_errors = {ComplexMatrix{{Phasor(0, 4 / std::sqrt(-2 * std::log(0.05))), 0.0}}};
  EXPECT_NEAR(std::abs(worst_residuals(machine, ComplexVector::Zero(1))(0)), 5, 1e-6);
}

TEST(Independence, ExactDependenceIsAlwaysFoundAndNeverGivesHugeWeights) {
  Dice dice(9);
  for (int count = 0; count < 200; ++count) {
    Sensitivity machine = random_machine(dice, 6, 4);
    machine.influence.col(3) =
        Residuals{machine.influence.leftCols(3), ComplexVector::Zero(6)}.at(dice.matrix(3, 1));
    const Solution solution = solve(job_for(machine), machine);
    ASSERT_FALSE(solution.dropped.empty());
    EXPECT_EQ(solution.weights(solution.dropped.front().plane), 0.0);
    EXPECT_LT(solution.weights.norm(), 20);
  }
}

TEST(Independence, MeasuredNoiseDecidesForPlanesThatAreAlike) {
  Sensitivity machine = machine_of(ComplexVector{{1.0, 1.1}}, ComplexMatrix{{1.0, 1.0}, {1.0, 1.2}});
  const auto dropped_at = [&](double noise, bool is_measured) {
    machine.row_covariance.assign(2, noise * noise * Matrix::Identity(6, 6));
    machine.noise_is_measured = is_measured;
    return solve(job_for(machine), machine).dropped.size();
  };
  EXPECT_EQ(dropped_at(0.001, false), 1);
  EXPECT_EQ(dropped_at(0.001, true), 0);
  EXPECT_EQ(dropped_at(0.03, true), 1);
}

TEST(Independence, SensorsThatRepeatEachOtherDoNotInflateSharedWeights) {
  const Sensitivity machine =
      machine_of(ComplexVector{{1.0, 2.0}}, ComplexMatrix{{1.0, 1.0, 1.0}, {1.0, 1.001, 0.999}});
  const Solution solution = solve(job_for(machine), machine);
  EXPECT_THAT(all_of(solution.warnings), HasSubstr("planes-not-independent"));
  for (const Phasor weight : solution.weights) EXPECT_THAT(weight, IsNearPhasor(-0.5, 0.01));
}

}  // namespace
}  // namespace heavyspot
