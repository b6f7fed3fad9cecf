#include <gmock/gmock.h>

#include "core/statistics.h"
#include "support/refusal.h"
#include "support/steady_machine.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Ten finished jobs on a stand whose sensors are all a little wrong.
struct Sisters : testing::Test {
  static const std::vector<PastJob>& fleet() {
    static const std::vector<PastJob> jobs = [] {
      std::mt19937 engine(5);
      std::vector<PastJob> made;
      for (int j = 1; j <= 10; ++j)
        made.push_back(finished_job(stand().sister(engine), "job " + std::to_string(j)));
      return made;
    }();
    return jobs;
  }
  static SteadyMachine stand() {
    std::mt19937 engine(3);
    SteadyMachine make;
    make.scatter_gains(engine, 0.03, 1.5);
    return make;
  }
  static Job job_for(const SteadyMachine& machine) {
    Job job = machine.job();
    job.method = Method::history;
    job.rotor = nullptr;
    job.history = fleet();
    return job;
  }
  static void change_past_job(Job& job, std::size_t j, const std::function<void(Job&)>& change) {
    Job past = *job.history[j].job;
    change(past);
    job.history[j].job = std::make_shared<Job>(std::move(past));
  }
  static std::string outcome(const Job& job) {
    return refusal([&] { return balance(job); });
  }
};

TEST_F(Sisters, TenJobsBalanceTheNextAsWellAsTheyExpectTo) {
  std::mt19937 engine(8);
  std::vector<double> reductions;
  for (int k = 0; k < 7; ++k) {
    const SteadyMachine machine = stand().sister(engine);
    Job job = job_for(machine);
    job.nameplate.mass = Mass{mass_properties(machine.rotor).mass};
    reductions.push_back(machine.reduction(weights_for(job)));
  }
  EXPECT_GT(median(reductions), 0.93);
  EXPECT_GT(quantile(reductions, 0), 0.85);
  EXPECT_NEAR(std::get<history::Findings>(balance(job_for(stand())).findings).expected, median(reductions),
              0.03);
}

TEST_F(Sisters, LearnsFromJobsWithoutTrialsAndAtOtherRadii) {
  Job job = job_for(stand());
  for (std::size_t j = 0; j < job.history.size(); ++j) {
    change_past_job(job, j, [](Job& past) {
      past.runs = {past.runs.front(), past.runs.back()};
      past.planes[0].radius = Length{2 * SteadyMachine::radius};
      past.runs[1].weights[0] /= 2;
    });
  }
  EXPECT_GT(stand().reduction(weights_for(job)), 0.9);
}

TEST_F(Sisters, RefusesAMachineUnlikeThoseSeen) {
  SteadyMachine odd = stand();
  odd.gains[1] *= -1;
  EXPECT_THAT(outcome(job_for(odd)),
              StartsWith("3 unlike-history: this machine is unlike those seen: the pattern"));
  odd = stand();
  for (PointUnbalance& unbalance : odd.unbalances) unbalance.amount *= 6;
  EXPECT_THAT(outcome(job_for(odd)), HasSubstr("times as much as the worst"));
  odd = stand();
  odd.speed = from_rpm(1200);
  EXPECT_THAT(outcome(job_for(odd)), HasSubstr("with this job's speed"));
}

TEST_F(Sisters, AHeavierRotorReadsAsAnUnbalanceSoOnlyItsMassGivesItAway) {
  SteadyMachine heavy = stand();
  for (PointUnbalance& unbalance : heavy.unbalances) unbalance.amount /= 3;
  SteadyMachine twin = heavy;
  constexpr double extra = 0.2;
  for (Disc& disc : heavy.rotor.discs) disc.mass += disc.name == "disc" ? extra : 0;
  for (const double position : {0.185, 0.260, 0.335, 0.410})
    twin.unbalances.push_back({position, extra * heavy.read({{position}}, {})(0)});
  const std::vector<Phasor> weights = weights_for(job_for(twin));
  EXPECT_LT(std::abs(weights_for(job_for(heavy))[0] - weights[0]), 1e-3 * std::abs(weights[0]));
  EXPECT_GT(twin.reduction(weights), 0.9);
  EXPECT_LT(heavy.reduction(weights), 0);
  EXPECT_GT(heavy.reduction({weights[0] / 2.0, weights[1] / 2.0}), 0.5);

  Job job = job_for(heavy);
  EXPECT_THAT(all_of(balance(job).warnings), HasSubstr("likeness-unchecked"));
  job.nameplate.mass = Mass{mass_properties(heavy.rotor).mass};
  EXPECT_THAT(outcome(job), HasSubstr("its rotor's mass differs"));
  job = job_for(twin);
  job.nameplate.mass = Mass{mass_properties(twin.rotor).mass};
  EXPECT_EQ(all_of(balance(job).warnings), "");
}

TEST_F(Sisters, ASecondRunTrimsOrShowsThatTheMarkHasMoved) {
  SteadyMachine machine = stand();
  Job job = job_for(machine);
  job.runs.push_back(machine.run({1e-3, {-3e-3, 1e-3}}));
  job.runs.push_back(machine.run(weights_for(job)));
  EXPECT_GT(machine.reduction(weights_for(job)), 0.98);

  for (Phasor& gain : machine.gains) gain *= Phasor(0, 1);
  job = job_for(machine);
  job.runs.push_back(machine.run(weights_for(job)));
  EXPECT_THAT(outcome(job), HasSubstr("did not do what they do on those"));
}

TEST_F(Sisters, DistrustsPastJobsThatAreFewUnfinishedOrAtOdds) {
  Job job = job_for(stand());
  change_past_job(job, 2, [](Job& past) { past.runs.resize(2); });
  EXPECT_THAT(all_of(balance(job).warnings), HasSubstr("past-job-unused: past job job 3"));
  job.history.resize(4);
  EXPECT_THAT(outcome(job), HasSubstr("takes 4 finished jobs, and 3 can be used"));

  job = job_for(stand());
  for (std::size_t j = 0; j < job.history.size(); j += 2) {
    change_past_job(job, j, [](Job& past) {
      for (heavyspot::Run& run : past.runs) run.weights = {-run.weights[0], -run.weights[1]};
    });
  }
  EXPECT_THAT(outcome(job), StartsWith("3 history-disagrees"));
  change_past_job(job, 0, [](Job& past) { past.sensors[0].direction = 1; });
  EXPECT_THAT(outcome(job),
              StartsWith("2 bad-value: past job job 1: the kind, position or direction of sensor 's1'"));
}

}  // namespace
}  // namespace heavyspot
