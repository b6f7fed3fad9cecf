#include <gmock/gmock.h>

#include "balance/run_up/fitted_form.h"
#include "balance/run_up/simulation.h"
#include "balance/run_up/starting_rotors.h"
#include "support/refusal.h"
#include "support/swept_rig.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The shaft 10 % too stiff, and nothing said of the bearings.
Rotor vague_model(Rotor rotor) {
  for (ShaftSection& section : rotor.sections) section.material.youngs_modulus *= 1.1;
  for (Support& support : rotor.supports)
    support = {
        .name = "bearing", .position = support.position, .stiffness_given = false, .damping_given = false};
  return rotor;
}

Job one_run_up(const Rig& rig, double from_s = 0) {
  Job job = job_on(rig, vague_model(rig.rotor));
  job.runs = {swept_run(rig, {}, from_s)};
  return job;
}

Phasor right_weight(const Rig& rig) { return -rig.unbalances[0].amount / rig.planes[0].radius; }

TEST(RunUp, FindsTheWeightAndTheCriticalOfABowedRotorWithRunout) {
  Rig rig = swept_rig();
  rig.bow = std::polar(15e-6, 4.0);
  rig.sensors[0].runout = 8e-6;
  const Result result = balance(one_run_up(rig));
  EXPECT_GT(true_fall(rig, result), 0.97);
  const auto& found = std::get<run_up::Findings>(result.findings);
  ASSERT_FALSE(found.criticals.empty());
  EXPECT_NEAR(rpm(found.criticals.back().speed), 2914, 60);
  EXPECT_GT(result.corrections[0].radius95,
            0.03 * std::abs(result.corrections[0].ideal));  // The budget is in it.
}

TEST(RunUp, TakesVelocityAndAccelerationOnACoastDown) {
  Rig rig = swept_rig();
  rig.speed = SpeedHistory({{0, from_rpm(4500).si}, {1.5, from_rpm(2000).si}, {3, from_rpm(900).si}});
  rig.sensors = {noisy_sensor("v", 0.2, 0, "mm/s"), noisy_sensor("a", 0.3, 1, "g")};
  const Result result = balance(one_run_up(rig));
  EXPECT_LT(std::abs(result.corrections[0].ideal - right_weight(rig)), 0.03 * std::abs(right_weight(rig)));
}

TEST(RunUp, TakesARecordThatStartsWhileAModeRings) {
  const Rig rig = swept_rig();
  const Result result = balance(one_run_up(rig, 1.85));
  EXPECT_LT(std::get<run_up::Findings>(result.findings).misfit, 0.01);
  EXPECT_GT(true_fall(rig, result), 0.95);
}

TEST(RunUp, ASecondRunTakesOutAnErrorOfMass) {
  const Rig rig = swept_rig();
  Rotor heavy = vague_model(rig.rotor);
  heavy.discs[0].mass *= 1.1;
  heavy.sections[0].material.density *= 1.1;
  Job job = job_on(rig, heavy);
  job.runs = {swept_run(rig)};
  const Result first = balance(job);
  EXPECT_LT(true_fall(rig, first), 0.94);
  job.runs.push_back(swept_run(rig, as_list(weights_in(first))));
  EXPECT_GT(true_fall(rig, balance(job)), 0.99);
}

TEST(RunUp, SensorsOnTheHousingsDoNotMakeTheSupportsSeemSoft) {
  Rig rig = swept_rig();
  rig.sensors.clear();
  for (const double position : bearing_positions(rig.rotor)) {
    RigSensor& sensor = rig.sensors.emplace_back(noisy_sensor("v", position, 0, "mm/s"));
    sensor.pickup.target = Target::housing;
    sensor.noise /= 100;
  }
  Job job = job_on(rig, rig.rotor);
  job.runs = {swept_run(rig)};
  EXPECT_NEAR(std::abs(balance(job).corrections[0].ideal / right_weight(rig)), 1, 0.015);
}

TEST(RunUp, MorePolishDoesNotSpoilAFit) {
  const auto form = run_up::fit_given_form(one_run_up(swept_rig()), {});
  const double score = form->score();
  for (int n = 0; n < 4; ++n) form->polish();
  EXPECT_LT(form->score(), score + 1);
}

TEST(RunUp, ACheckRunCorrectsProbesDeclaredUpsideDown) {
  const Rig rig = swept_rig();
  Job job = one_run_up(rig);
  for (Sensor& sensor : job.sensors) *sensor.direction += pi;
  job.runs.push_back(swept_run(rig, {-right_weight(rig)}));
  const Result result = balance(job);
  EXPECT_GT(true_fall(rig, result), 0.98);
  EXPECT_THAT(all_of(result.warnings), HasSubstr("setup-corrected"));
}

TEST(RunUp, NamesAWeightThatWasNeverFitted) {
  const Rig rig = swept_rig();
  Job job = one_run_up(rig);
  job.runs.push_back(job.runs[0]);
  job.runs[1].weights = {right_weight(rig)};
  EXPECT_THAT(refusal([&] { return balance(job); }),
              testing::AllOf(StartsWith("3 weight-misplaced"), HasSubstr("not fitted")));
}

TEST(RunUp, NamesAReversedProbe) {
  Job job = one_run_up(swept_rig());
  *job.sensors[1].direction += pi;
  EXPECT_THAT(refusal([&] { return balance(job); }),
              testing::AllOf(StartsWith("3 model-mismatch"), HasSubstr("'y'"), HasSubstr("reversed")));
}

TEST(RunUp, RefusesARunFarBelowTheCritical) {
  Rig rig = swept_rig();
  rig.speed = SpeedHistory({{0, from_rpm(400).si}, {3, from_rpm(800).si}});
  EXPECT_THAT(refusal([&] { return balance(one_run_up(rig)); }), StartsWith("3 below-critical"));
}

TEST(RunUp, PlanesThatItCannotSeparateShareTheWeight) {
  Rig rig = swept_rig();
  rig.planes = {{"left", 0.229, 0.03}, {"right", 0.231, 0.03}};
  const Result result = balance(one_run_up(rig));
  for (const Correction& correction : result.corrections)
    EXPECT_LT(std::abs(correction.ideal - right_weight(rig) / 2.0), 0.03 * std::abs(right_weight(rig)));
  EXPECT_THAT(all_of(result.warnings), HasSubstr("planes-not-independent"));
}

TEST(RunUp, ThePapersMethodReachesItsPublishedFallOnItsOwnKindOfRotor) {
  const Rig rig = swept_rig();
  Job job = job_on(rig, rig.rotor, Method::tcbm);
  job.runs = {swept_run(rig)};
  for (const bool from_bode : {true, false}) {
    job.modes.from_bode = from_bode;
    EXPECT_GT(true_fall(rig, balance(job)), 0.73);
  }
}

TEST(RunUp, DerivativesAgreeWithDifferences) {
  using namespace run_up;
  const AdjustableRotor rotor(with_guesses(overhung_rotor(), 600), {100, 600}, 1, {});
  const UnbalanceBasis basis(rotor, {{0.25, 0.05}});
  const Timeline timeline = steady_timeline({150, 350, 550});
  const Index count = rotor.parameters().size();
  const ComplexVector amounts = ComplexVector::Constant(basis.patterns.cols(), {1e-4, 2e-4});
  const auto at = [&](const Vector& x) { return Simulation(rotor, basis, x, timeline, {{0, {0.5, 1}}}); };
  const Vector x = Vector::Constant(count, 0.1);
  const ComplexMatrix derivatives = at(x).derivatives(amounts, count);
  const double size = at(x).rows(amounts).norm();
  for (Index p = 0; p < count; ++p) {
    const Vector nudge = 2e-3 * Vector::Unit(count, p);
    const ComplexVector difference = (at(x + nudge).rows(amounts) - at(x - nudge).rows(amounts)) / 4e-3;
    EXPECT_LT((difference - derivatives.col(p)).norm(), 0.01 * difference.norm() + 1e-3 * size) << p;
  }
}

}  // namespace
}  // namespace heavyspot
