#include <gmock/gmock.h>

#include "balance/balance.h"
#include "balance/solve/solve.h"
#include "support/phasor_matchers.h"
#include "support/random_machine.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A two-plane machine after its trials, and its right correction.
class CheckRunTest : public testing::Test {
 protected:
  CheckRunTest() { machine.as_found = rows_of(machine).at(-right); }

  /// The job once a run has listed the right weights while the rotor carried `real` ones.
  Job checked_with(const ComplexVector& real) {
    Job job = job_with_trials(machine, std::polar(1.0, 0.5), dice, 0.01);
    add_run(job, machine, real, dice, 0.01);
    job.runs.back().weights = {right(0), right(1)};
    return job;
  }
  std::string refusal_of(const ComplexVector& real) {
    return refusal([&] { return balance(checked_with(real)); });
  }

  Dice dice{1};
  ComplexVector right{{std::polar(1.5, 1.0), std::polar(1.0, -2.2)}};
  Sensitivity machine = machine_of(ComplexVector::Zero(2), ComplexMatrix{{Phasor(1, 1), Phasor(0.3, 0)},
                                                                         {Phasor(0, 0.4), Phasor(-1, 0.5)}});
};

TEST_F(CheckRunTest, AGoodOneAgreesAndNarrowsTheAnswer) {
  Job job = checked_with(right);
  const Result after = balance(job);
  EXPECT_TRUE(after.check_run.value().agrees);
  job.runs.pop_back();
  const Result before = balance(job);
  EXPECT_FALSE(before.check_run);
  EXPECT_LT(after.corrections[0].radius95, before.corrections[0].radius95 / 2);
}

TEST_F(CheckRunTest, EachSlipIsNamedAndRefused) {
  EXPECT_THAT(refusal_of(ComplexVector{{right(0), -right(1)}}),
              AllOf(HasSubstr("3 weight-misplaced"), HasSubstr("plane 'B' was 180° off")));
  EXPECT_THAT(refusal_of(-right), HasSubstr("every weight was 180° off"));
  EXPECT_THAT(refusal_of(right.reverse()), HasSubstr("swapped"));
  EXPECT_THAT(refusal_of(ComplexVector{{0.0, right(1)}}), HasSubstr("plane 'A' was not fitted"));
  EXPECT_THAT(refusal_of(ComplexVector{{right(0), right(1) + std::polar(1.0, 0.5)}}),
              HasSubstr("plane 'B' was still on"));
}

TEST_F(CheckRunTest, AMirroredConventionIsFoundEvenAfterLaterRuns) {
  Job job = job_with_trials(machine, std::polar(1.0, 0.5), dice, 0.01);
  const auto mirror = [&] {
    for (heavyspot::Run& run : job.runs) {
      for (Phasor& weight : run.weights) weight = std::conj(weight);
    }
  };
  mirror();
  const Result misled = balance(job);
  mirror();
  add_run(job, machine, ComplexVector{{misled.corrections[0].ideal, misled.corrections[1].ideal}}.conjugate(),
          dice, 0.01);
  add_run(job, machine, dice.matrix(2, 1), dice, 0.01);
  EXPECT_THAT(balance(job).corrections[0].ideal, IsNearPhasor(right(0), 0.1));
  mirror();
  EXPECT_THAT(refusal([&] { return balance(job); }),
              AllOf(HasSubstr("3 convention-mirrored"), HasSubstr("'run 4'")));
}

TEST_F(CheckRunTest, ANonlinearMachineIsWarnedOf) {
  const Result result = balance(checked_with(0.7 * right));
  EXPECT_FALSE(result.check_run.value().agrees);
  EXPECT_THAT(all_of(result.warnings), AllOf(HasSubstr("check-run-missed"), HasSubstr("nonlinear"),
                                             testing::ContainsRegex("0\\.(6[7-9]|7[0-3]) times")));
}

TEST(CheckRun, NoiseAloneIsNeverTakenForASlip) {
  Dice dice(2);
  int disagreed = 0;
  for (int count = 0; count < 200; ++count) {
    const Index planes = dice.from(1, 2);
    const Sensitivity machine = random_machine(dice, 2 * planes, planes);
    Job job = job_with_trials(machine, 1, dice, 0.02);
    add_run(job, machine, least_squares(rows_of(machine)).x, dice, 0.02);
    const auto check =
        check_last_runs(job, [](const Job& earlier) { return estimate_machine(earlier).machine; });
    disagreed += check && !check->agrees;
  }
  EXPECT_LE(disagreed, 4);
}

TEST(Guard, RefusesWeightsThatTheErrorsMayTurnHarmful) {
  Sensitivity machine = machine_of(ComplexVector::Ones(1), ComplexMatrix::Ones(1, 1));
  const auto outcome = [&](double error) {
    machine.row_covariance = {Eigen::Vector4d(0, 0, error * error, error * error).asDiagonal()};
    return answer(job_for(machine), {machine}).warnings;
  };
  EXPECT_EQ(all_of(outcome(0.2)), "");
  EXPECT_THAT(all_of(outcome(0.52)), HasSubstr("may-do-harm"));
  EXPECT_THAT(refusal([&] { return outcome(1); }), HasSubstr("3 may-do-harm"));
}

TEST(Guard, WeightsFarBeyondTheTrialsAreFlaggedAndThenRefused) {
  const Sensitivity machine = machine_of(ComplexVector::Ones(1), ComplexMatrix::Ones(1, 1));
  Dice dice(3);
  EXPECT_EQ(all_of(answer(job_with_trials(machine, 0.3, dice), {machine}).warnings), "");
  EXPECT_THAT(all_of(answer(job_with_trials(machine, 0.1, dice), {machine}).warnings),
              HasSubstr("10 times the heaviest"));
  EXPECT_THAT(refusal([&] { return answer(job_with_trials(machine, 0.02, dice), {machine}); }),
              HasSubstr("3 beyond-trials"));
}

TEST(Guard, NamesAReadingLeftAboveAnythingAsFound) {
  const Sensitivity machine = machine_of(ComplexVector{{1.0, 0.5}}, ComplexMatrix{{1.0}, {-3.0}});
  Job job = job_for(machine);
  job.solve.minimise = {0};
  EXPECT_THAT(all_of(answer(job, {machine}).warnings),
              HasSubstr("vibration-rises: 's1' is predicted to rise from 0.500 counts pk to 3.50"));
}

TEST(Guard, RefusesWhenDroppingAPlaneLeavesNothingUseful) {
  const Sensitivity machine = machine_of(ComplexVector{{1.0, -1.0}}, ComplexMatrix{{1.0, 1.0}, {1.0, 1.01}});
  EXPECT_THAT(refusal([&] { return answer(job_for(machine), {machine}); }),
              HasSubstr("3 planes-not-independent"));
}

}  // namespace
}  // namespace heavyspot
