#include <gmock/gmock.h>

#include "linkage/logged_trial.h"
#include "support/five_bar.h"
#include "support/refusal.h"

namespace heavyspot::linkage {
namespace {

using testing::HasSubstr;

class LinkageLearning : public testing::Test {
 protected:
  Task task = paper_task();
  Cycle cycle{task, paper_sizes};

  [[nodiscard]] Learning simulate(const LearningOptions& options) const {
    return simulate_learning(cycle, task.loads, options);
  }
  [[nodiscard]] TrialLog first_log() const {
    return simulate({.trials = 1, .disturbance = 0}).series[0].first_log;
  }
  [[nodiscard]] std::string refusal_of_log(const std::function<void(TrialLog&)>& spoil) const {
    TrialLog log = first_log();
    spoil(log);
    return refusal([&] { return learn_from_log(cycle, task.loads, {}, log); });
  }
};

TEST_F(LinkageLearning, TheStabilityLimitIsWhereTheSimulatedLoopBlowsUp) {
  const Plant plant{cycle, {cycle.mechanism(), task.loads}};
  for (const Feedback& gains : {Feedback{200, 100}, Feedback{3000, 2}}) {
    for (const double share : {0.9, 1.05}) {
      const Schedule schedule = sampled_schedule(cycle, share * least_stable_rate(plant, gains));
      const TrialRun run = run_sampled(plant, gains, schedule, std::vector<Joints>(schedule.times.size()), 0);
      const bool is_calm =
          run.errors.size() == schedule.times.size() &&
          std::ranges::all_of(run.torques, [](Joints torque) { return torque.largest() < 20; });
      EXPECT_EQ(is_calm, share > 1) << gains.kd << " " << share;
    }
  }
  EXPECT_THAT(refusal([&] { return simulate({.laws = {Law::pd}, .rate = 10'000}); }),
              HasSubstr("3 unstable-loop: with kp = 200 and kd = 100 the pd loop is unstable at 10000 Hz: "
                        "sample faster than 16.7 kHz"));
}

TEST_F(LinkageLearning, StopsWhenTheErrorGrows) {
  const Learning found = simulate({.laws = {Law::pd}, .trials = 80, .rate = 1000, .kp = 50, .kd = 2});
  EXPECT_THAT(all_of(found.warnings), HasSubstr("error-grew"));
  EXPECT_LT(found.series[0].trials.size(), 50);
  EXPECT_LT(found.series[0].trials.back().peak_error.largest(), 2e-3);
}

TEST_F(LinkageLearning, ReachesAFewEncoderStepsDespiteFrictionWithOneMotorOrTwo) {
  task.loads.servo_motor = task.loads.crank_motor = {.friction = 0.02, .viscous = 0.05};
  const double step = two_pi / (1 << 17);
  for (const bool servo_only : {false, true}) {
    const TrialSeries found =
        simulate({.trials = 8, .servo_only = servo_only, .encoder_step = step}).series[0];
    EXPECT_LT(found.trials.at(7).peak_error.largest(), 4 * step);
    EXPECT_EQ(found.trials[0].peak_error.crank == 0, servo_only);
  }
}

TEST_F(LinkageLearning, TablesFromLogsTeachAMachineThatIsNotTheModel) {
  Loads real = task.loads;
  real.payload = 0.15;
  real.servo_motor.viscous = 0.2;
  for (const Branch branch : {Branch::ccw, Branch::cw}) {
    const bool servo_only = branch == Branch::cw;
    task.branch = branch;
    const Cycle driven(task, paper_sizes);
    const Plant plant{driven, {driven.mechanism(), real}, 0, servo_only};
    Schedule schedule;
    for (int i = 0; i < 5500; ++i) schedule.add(driven, i * 1e-3);
    std::vector<Joints> feed(schedule.times.size());
    std::vector<FeedTable> lessons;
    for (int trial = 0; trial < 4; ++trial) {
      const TrialRun run = run_sampled(plant, {50, 2}, schedule, feed, two_pi / (1 << 20));
      TrialLog log{.has_crank_torque = !servo_only};
      for (std::size_t i = 800; i < feed.size(); ++i) {
        const Joints angle = schedule.wanted[i].value - run.errors[i];
        log.times.push_back(schedule.times[i]);
        log.angles.push_back({std::fmod(angle.crank, two_pi), angle.servo + two_pi});
        log.torques.push_back(run.torques[i]);
      }
      const std::vector<Joints> table =
          lessons.emplace_back(learn_from_log(driven, task.loads, {}, log)).feed;
      for (std::size_t i = 0; i < feed.size(); ++i) {
        const double place = std::fmod(schedule.wanted[i].value.crank / two_pi + 2, 1) * 720;
        const auto row = static_cast<std::size_t>(place);
        feed[i] = table[row] + (place - row) * (table[row + 1] - table[row]);
      }
    }
    const FeedTable last = latest_unless_grown(lessons);
    EXPECT_GT(last.logs[0].peak_error.servo, 0.05);
    EXPECT_LT(last.logs[3].peak_error.largest(), 5e-5);
    std::swap(lessons[1], lessons[3]);
    EXPECT_THAT(refusal([&] { return latest_unless_grown(lessons); }), HasSubstr("3 error-grew"));
  }
}

TEST_F(LinkageLearning, AFilterDoesNotHoldBackTheStartOfATrial) {
  const double step = two_pi / (1 << 17);
  EXPECT_LT(simulate({.trials = 4, .encoder_step = step}).series[0].trials.at(3).peak_error.largest(), step);
}

TEST_F(LinkageLearning, ARipplingCrankIsNoErrorOfTheServos) {
  const Dynamics dynamics(cycle.mechanism(), task.loads);
  const double w = cycle.speed();
  TrialLog log;
  for (int i = 0; i < 2500; ++i) {
    const double t = 2e-3 * i;
    const Instant now = cycle.at(w * t + 0.05 * std::sin(2 * w * t));
    const double speed = w + 0.1 * w * std::cos(2 * w * t);
    const double acceleration = -0.2 * w * w * std::sin(2 * w * t);
    log.times.push_back(t);
    log.angles.push_back(now.joints.value);
    log.torques.push_back(
        dynamics.terms(now.pose, {speed, speed * now.cam.first})
            .torque({acceleration, speed * speed * now.cam.second + acceleration * now.cam.first}));
  }
  const FeedTable table = learn_from_log(cycle, task.loads, {}, log);
  EXPECT_LT(table.logs[0].peak_error.servo, 2e-5);
  for (std::size_t row = 0; row < table.feed.size(); row += 20)
    EXPECT_NEAR(table.feed[row].servo, table.logged_torques[row].servo, 2e-3) << row;
}

TEST_F(LinkageLearning, RefusesALogThatIsNotOfThisMachine) {
  EXPECT_THAT(refusal_of_log([](TrialLog& log) { log.times.resize(3000); }), HasSubstr("covers 0.7"));
  EXPECT_THAT(refusal_of_log([](TrialLog& log) {
                for (double& time : log.times) time *= 1000;
              }),
              HasSubstr("speed-mismatch"));
  EXPECT_THAT(refusal_of_log([](TrialLog& log) {
                for (Joints& angle : log.angles) angle.servo *= -1;
              }),
              HasSubstr("from this linkage's cam"));
  EXPECT_THAT(refusal_of_log([](TrialLog& log) {
                for (Joints& torque : log.torques) torque.servo *= -1;
              }),
              HasSubstr("servo torque runs opposite"));
}

TEST(LinkageFilter, HalvesItsCutoffAndShiftsNoPhase) {
  for (const double cutoff : {0.05, 5e-4}) {
    std::vector<Joints> wave(40'000);
    for (std::size_t i = 0; i < wave.size(); ++i) wave[i] = {std::sin(two_pi * cutoff * i), 1 + 1e-4 * i};
    const std::vector<Joints> filtered = low_passed(wave, cutoff);
    for (const std::size_t i : {20'003, 20'411}) {
      EXPECT_NEAR(filtered[i].crank, wave[i].crank / 2, 1e-5);
      EXPECT_NEAR(filtered[i].servo, wave[i].servo, 1e-5);
    }
  }
}

}  // namespace
}  // namespace heavyspot::linkage
