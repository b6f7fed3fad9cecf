#include <gmock/gmock.h>

#include "support/refusal.h"
#include "support/rotors.h"
#include "support/steady_machine.h"

namespace heavyspot {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

double reduction_by(const SteadyMachine& machine, const Job& job) {
  return machine.reduction(weights_for(job));
}
double reduction_of(const SteadyMachine& machine) { return reduction_by(machine, machine.job()); }
std::string refusal_of(const Job& job) {
  return refusal([&] { return balance(job); });
}
one_run::Findings physics_of(const Job& job) { return std::get<one_run::Findings>(balance(job).findings); }

SteadyMachine with_gain(SteadyMachine machine, const std::vector<int>& sensors, double gain) {
  machine.gains.assign(machine.pickups.size(), 1);
  for (const int s : sensors) machine.gains[s] = gain;
  return machine;
}

SteadyMachine with_bearing_probes() {
  SteadyMachine machine;
  machine.pickups.erase(machine.pickups.begin() + 1, machine.pickups.begin() + 5);
  return machine;
}

TEST(OneRun, BothPriorsFindTheUnbalanceWithNoSupportStiffness) {
  const SteadyMachine machine;
  for (const one_run::Prior prior : {one_run::Prior::rigid, one_run::Prior::flexible}) {
    Job job = machine.job();
    job.one_run.prior = prior;
    EXPECT_GT(reduction_by(machine, job), 0.95);
    EXPECT_EQ(physics_of(job).prior, prior);
  }
  // A bearing of 3e6 N/m in series with a housing's 6e5 N/m.
  EXPECT_NEAR(physics_of(machine.job()).supports[0].stiffness.real(), 5e5, 1e4);
}

TEST(OneRun, ATrimMeasuresAMassError) {
  const SteadyMachine machine;
  for (const double factor : {0.9, 1.1}) {
    Job job = machine.job(machine.drawing(factor));
    const Result first = balance(job);
    EXPECT_LT(reduction_by(machine, job), 0.85);
    const Phasor right = -machine.unbalances[0].amount / SteadyMachine::radius;
    EXPECT_LT(std::abs(first.corrections[0].ideal - right), first.corrections[0].radius95);
    job.runs.push_back(machine.run(weights_for(job)));
    EXPECT_GT(reduction_by(machine, job), 0.98);
    EXPECT_THAT(all_of(balance(job).warnings), Not(HasSubstr("near-critical")));
  }
}

TEST(OneRun, TheRadiusGrowsWithTheDoubtInTheMasses) {
  Job job = SteadyMachine().job();
  job.calibration = {0, 0, 0, 0.02};
  job.repeatability.recorded = 0.001;
  const double narrow = balance(job).corrections[0].radius95;
  job.calibration.mass = 0.1;
  EXPECT_GT(balance(job).corrections[0].radius95, 1.3 * narrow);
}

TEST(OneRun, AdvisesALowerSpeedNearACriticalAndRefusesOnIt) {
  SteadyMachine machine;
  EXPECT_THAT(all_of(balance(machine.job()).warnings),
              AllOf(HasSubstr("near-critical"), HasSubstr("below about 9")));
  EXPECT_NEAR(rpm(physics_of(machine.job()).critical.value_or(Speed())), 1735, 40);
  machine.speed = from_rpm(900);
  EXPECT_EQ(all_of(balance(machine.job()).warnings), "");
  machine.speed = from_rpm(1730);
  EXPECT_THAT(refusal_of(machine.job()),
              AllOf(StartsWith("3 too-uncertain"), HasSubstr("take the run below")));
  machine.speed = from_rpm(2600);
  EXPECT_GT(reduction_of(machine), 0.95);
}

TEST(OneRun, TakesSensorsInAnyDirectionAndOfAnyKind) {
  for (const double direction : {90.0, 45.0, 180.0}) {
    SteadyMachine machine;
    for (Pickup& pickup : machine.pickups) pickup.direction = radians(direction);
    EXPECT_GT(reduction_of(machine), 0.95) << direction;
  }
  SteadyMachine pairs;
  for (Pickup& pickup : pairs.pickups) pickup.direction = pickup.reads == Dimension::force ? 0 : radians(45);
  for (std::size_t s = 0; s < 6; ++s) pairs.pickups.push_back({pairs.pickups[s].position, radians(135)});
  EXPECT_GT(reduction_of(pairs), 0.95);

  SteadyMachine seismic = with_bearing_probes();
  seismic.pickups[0] = {0.110, 0, Dimension::velocity};
  seismic.pickups[1] = {0.485, 0, Dimension::acceleration};
  EXPECT_GT(reduction_by(seismic, seismic.job(seismic.rotor)), 0.97);
  EXPECT_GT(reduction_of(seismic), 0.8);  // The drawing takes the housings to move with the shaft.
}

TEST(OneRun, CountsAnglesFromTheMark) {
  const SteadyMachine machine;
  Job job = machine.job();
  const Phasor plain = weights_for(job)[0];
  job.geometry.keyphase_angle = radians(70);
  EXPECT_LT(std::abs(weights_for(job)[0] * std::polar(1.0, radians(70)) - plain), 1e-3 * std::abs(plain));
}

TEST(OneRun, BalancesInOnePlaneOrThree) {
  SteadyMachine machine;
  machine.planes = {0.185, 0.260, 0.410};
  EXPECT_GT(reduction_of(machine), 0.9);
  Job job = machine.job();
  job.one_run.prior = one_run::Prior::rigid;
  EXPECT_THAT(refusal_of(job), HasSubstr("takes two planes, not 3"));

  machine = {.rotor = single_disc_rotor(),
             .pickups{{0.03}, {0.23}, {0.43}, {0.03, 0, Dimension::force}, {0.43, 0, Dimension::force}},
             .planes{0.23},
             .unbalances{{0.23, {1e-5, 5e-5}}}};
  EXPECT_GT(reduction_of(machine), 0.98);
}

TEST(OneRun, BalancesAnOverhungRotorOnUnevenBearings) {
  SteadyMachine machine{.rotor = overhung_rotor(),
                        .pickups{},
                        .planes{0.25, 0.8},
                        .unbalances{{0.25, {3e-4, 0}}, {0.8, {0, 4e-4}}}};
  for (const double direction : {0.0, pi / 2}) {
    machine.pickups.insert(machine.pickups.end(), {{0.04, direction},
                                                   {0.25, direction},
                                                   {0.64, direction},
                                                   {0.8, direction},
                                                   {0.04, direction, Dimension::force},
                                                   {0.64, direction, Dimension::force}});
  }
  Rotor drawn = machine.rotor;
  for (Support& support : drawn.supports) {
    support.coefficients = {};
    support.stiffness_given = false;
  }
  EXPECT_GT(reduction_by(machine, machine.job(drawn)), 0.95);
}

TEST(OneRun, NamesAReversedSensor) {
  const auto reversed = [](const SteadyMachine& machine, const std::vector<int>& sensors) {
    return refusal_of(with_gain(machine, sensors, -1).job());
  };
  EXPECT_THAT(reversed({}, {6, 7}),
              StartsWith("3 sensor-reversed: 's7' and 's8', or else all the sensors of motion"));
  EXPECT_THAT(reversed({}, {0, 1, 2, 3, 4, 5}), StartsWith("3 sensor-reversed: 's7' and 's8', or else"));
  EXPECT_THAT(reversed({}, {7}), StartsWith("3 sensor-reversed: 's8' may"));
  EXPECT_THAT(reversed({}, {2}), StartsWith("3 sensor-reversed: 's3' may"));
  EXPECT_THAT(reversed(with_bearing_probes(), {2}), StartsWith("3 sensor-reversed: 's3' may"));
  EXPECT_THAT(reversed(with_bearing_probes(), {0}),
              AllOf(StartsWith("3 sensor-reversed"), HasSubstr("reversed probe there")));
}

TEST(OneRun, ASecondRunShowsThatEverySensorIsReversed) {
  const SteadyMachine machine = with_gain({}, {0, 1, 2, 3, 4, 5, 6, 7}, -1);
  Job job = machine.job();
  job.runs.push_back(machine.run(weights_for(job)));
  EXPECT_THAT(refusal_of(job), StartsWith("3 sensor-reversed: every sensor, or else the key-phase's angle"));
}

TEST(OneRun, RefusesReadingsThatNoSuchRotorGives) {
  for (const one_run::Prior prior : {one_run::Prior::automatic, one_run::Prior::rigid}) {
    Job job = with_gain({}, {6, 7}, 2).job();
    job.one_run.prior = prior;
    EXPECT_THAT(refusal_of(job), StartsWith("3 model-mismatch"));
  }
  Job swapped = SteadyMachine().job();
  std::swap(swapped.runs[0].readings[0], swapped.runs[0].readings[2]);
  EXPECT_THAT(refusal_of(swapped), StartsWith("3 model-mismatch"));
}

TEST(OneRun, AGainThatPassesForAStifferShaftIsRefusedWhereItWouldHarm) {
  SteadyMachine machine = with_gain({}, {6, 7}, 1.3);
  for (const one_run::Prior prior : {one_run::Prior::automatic, one_run::Prior::rigid}) {
    Job job = machine.job();
    job.one_run.prior = prior;
    EXPECT_THAT(refusal_of(job), AllOf(StartsWith("3 too-uncertain"), HasSubstr("or the forces read 1.2")));
  }
  machine.speed = from_rpm(900);
  const Correction answer = balance(machine.job()).corrections[1];
  EXPECT_LT(std::abs(answer.ideal + machine.unbalances[1].amount / SteadyMachine::radius), answer.radius95);
}

TEST(OneRun, TheRigidPriorDoesNoHarmWithUnbalanceBetweenThePlanes) {
  std::mt19937 engine(103);
  SteadyMachine machine;
  std::string outcomes;
  for (int k = 0; k < 60; ++k) {
    machine.scatter_unbalance(engine, true);
    machine.scatter_gains(engine, 0.02, 1);
    Job job = machine.job(machine.drawing(0.9));
    job.one_run.prior = one_run::Prior::rigid;
    outcomes += refusal([&] { EXPECT_GT(reduction_by(machine, job), 0) << k; });
  }
  EXPECT_THAT(outcomes, HasSubstr("bending shows unbalance outside the planes"));
}

TEST(OneRun, NamesAWeightFittedOpposite) {
  const SteadyMachine machine;
  Job job = machine.job();
  const std::vector<Phasor> weights = weights_for(job);
  job.runs.push_back(machine.run({weights[0], -weights[1]}));
  job.runs[1].weights = weights;
  EXPECT_THAT(refusal_of(job), AllOf(StartsWith("3 weight-misplaced"), HasSubstr("'B' was 180° off")));
}

TEST(OneRun, SaysWhichSensorsAreMissing) {
  SteadyMachine machine;
  machine.pickups.pop_back();
  EXPECT_THAT(refusal_of(machine.job()), AllOf(StartsWith("3 no-force-sensor"), HasSubstr("485 mm"),
                                               HasSubstr("\"run-up\""), HasSubstr("\"influence\"")));
  machine = with_bearing_probes();
  machine.pickups[1].direction = pi / 2;
  EXPECT_THAT(refusal_of(machine.job()), StartsWith("3 not-enough-data"));
  machine.pickups.erase(machine.pickups.begin() + 1);
  EXPECT_THAT(refusal_of(machine.job()), StartsWith("3 not-enough-data"));
  EXPECT_THAT(refusal_of(with_gain({}, {6, 7}, 0).job()), HasSubstr("every sensor of force reads 0"));
}

}  // namespace
}  // namespace heavyspot
