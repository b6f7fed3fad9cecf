#include "core/text.h"
#include "support/job_text.h"
#include "support/phasor_matchers.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

// This machine reads 100 @ 0 as found, and a gram at 0° adds 10 @ 90, so it needs 10 g at 90°.
const std::string one_plane =
    lag_against + "[[sensor]]\nname = 'x'\nunit = 'um'\n[[plane]]\nname = 'A'\nradius = '100 mm'\n";
const std::string first_run = run_table("readings = ['100 @ 0']\nspeed = '1500 rpm'");
const std::string trial_run = run_table("weights.A = '5 g @ 90'\nreadings = ['50 @ 0']\nspeed = '1500 rpm'");
const std::string typed_job = one_plane + first_run + trial_run;
const std::complex<double> needed = at_degrees(10, 90);

Outcome typed(const std::string& job) { return balance_text(ScratchFolder(), job); }
Outcome typed_with(const std::string& from, const std::string& to) {
  return typed(replace_all(typed_job, from, to));
}

MATCHER_P2(IsRefused, status, words, "") {
  *result_listener << "exit " << arg.status << ", " << arg.err;
  return arg.status == status && arg.err.find(words) != std::string::npos &&
         !arg.json().contains("corrections");
}

TEST(TypedJob, TheSameWeightCanBeWrittenManyWays) {
  for (const char* weight :
       {"'5g@90°'", "'5,0 grams @ -270'", "'0.17636981 oz @ 90'", "'-5 g @ 270'", "['5 g @ 30', '5 g @ 150']",
        "{ mass = '10 g', angle = 90, radius = '50 mm' }"}) {
    EXPECT_THAT(correction_of(typed_with("'5 g @ 90'", weight)), IsNearPhasor(needed, 1e-6)) << weight;
  }
}

TEST(TypedJob, InvisibleDifferencesDoNotMatter) {
  EXPECT_THAT(correction_of(typed_with("\n", "\r")), IsNearPhasor(needed, 1e-9));
  EXPECT_THAT(correction_of(typed("\ufeff" + replace_all(typed_job, " ", "\u00a0"))),
              IsNearPhasor(needed, 1e-9));
}

TEST(TypedJob, AReadingMayCarryAUnitOfItsOwn) {
  EXPECT_THAT(correction_of(typed_with("'50 @ 0'", "'0.05 mm @ 0'")), IsNearPhasor(needed, 1e-9));
}

TEST(TypedJob, RunoutIsSubtractedWhetherGivenWithTheSensorOrAsARun) {
  EXPECT_THAT(correction_of(typed_with("unit = 'um'", "unit = 'um'\nrunout = '20 @ 0'")),
              IsNearPhasor(0.8 * needed, 1e-9));
  EXPECT_THAT(correction_of(
                  typed(typed_job + run_table("slow_roll = true\nspeed = '200 rpm'\nreadings = ['20 @ 0']"))),
              IsNearPhasor(0.8 * needed, 1e-9));
}

TEST(TypedJob, ACheckRunSteersTheTrim) {
  const Outcome outcome = typed(typed_job + run_table("weights.A = '10 g @ 90'\nreadings = ['5 @ 0']"));
  EXPECT_THAT(correction_of(outcome), IsNearPhasor(at_degrees(10.5, 90), 0.05));
}

TEST(TypedJob, EachConditionHasItsOwnCoefficients) {
  // At the higher speed 20 g would be right, and the least-squares compromise is 15 g.
  const Outcome outcome = typed(
      typed_job + run_table("condition = 'Fast'\nspeed = '3000 rpm'\nreadings = ['200 @ 40']") +
      run_table("condition = 'fast'\nspeed = '3000 rpm'\nweights.A = '5 g @ 90'\nreadings = ['150 @ 40']"));
  EXPECT_THAT(correction_of(outcome), IsNearPhasor(at_degrees(15, 90), 1e-9));
}

TEST(TypedJob, ASensorThatMissedItsTrialIsLeftOut) {
  std::string job = replace_all(typed_job, "[[plane]]", "[[sensor]]\nname = 'y'\nunit = 'um'\n[[plane]]");
  job = replace_all(replace_all(job, "'100 @ 0'", "'100 @ 0', '80 @ 10'"), "'50 @ 0'", "'50 @ 0', '-'");
  EXPECT_THAT(correction_of(typed(job)), IsNearPhasor(needed, 1e-9));
  EXPECT_THAT(typed(job).err, HasSubstr("sensor 'y' is left out"));
}

TEST(TypedJob, AWeakTrialIsRefusedAndAMarginalOneWarnedOf) {
  EXPECT_THAT(typed_with("50 @ 0", "91 @ 0"),
              IsRefused(3, "moved the readings by only 9.0 %: repeat it with about 15 g"));
  EXPECT_THAT(typed_with("50 @ 0", "100 @ 0"), IsRefused(3, "weak-trial"));
  EXPECT_THAT(typed_with("50 @ 0", "88 @ 0").err, HasSubstr("warning [weak-trial]"));
  EXPECT_THAT(typed(typed_job + run_table("readings = ['100 @ 25']")), IsRefused(3, "times their scatter"));
}

TEST(TypedJob, SpeedsMustAgreeWithinTwoPerCent) {
  const auto trial_at = [](const char* speed) {
    return one_plane + first_run + replace_all(trial_run, "1500", speed);
  };
  EXPECT_EQ(typed(trial_at("1530")).err, "");
  EXPECT_THAT(typed(trial_at("1560")),
              IsRefused(3, "'run 2' is at 1560 rpm and run 'run 1' at 1500 rpm, 4.0 % apart"));
  // Near a critical 1 % of speed does as much as the trial.
  EXPECT_THAT(typed(trial_at("1515") + run_table("readings = ['60 @ 20']\nspeed = '1515 rpm'")),
              IsRefused(3, "[speed-mismatch]"));
}

TEST(TypedJob, RunsOnEitherSideOfTheFirstSpeedAreComparedToo) {
  EXPECT_THAT(typed(replace_all(typed_job, trial_run, replace_all(trial_run, "1500", "1530")) +
                    replace_all(trial_run, "1500", "1470"))
                  .err,
              HasSubstr("4.1 % apart"));
}

TEST(TypedJob, ASlowRollMustBeSlow) {
  EXPECT_THAT(typed(typed_job + run_table("slow_roll = true\nspeed = '1400 rpm'\nreadings = ['20 @ 0']")),
              IsRefused(3, "holds unbalance as well"));
}

TEST(TypedJob, OnlyItsOwnReadingsCanPassTheLastRun) {
  const std::string check = run_table("condition = 'after'\nweights.A = '10 g @ 90'\nreadings = ['120 @ 0']");
  for (const char* rule : {"[verdict]\nlimit = '25'",
                           "[verdict]\ngrade = 'G16'\n[machine]\nmass = '50 kg'\nspeed = '1500 rpm'"}) {
    EXPECT_THAT(balance_text(ScratchFolder(), typed_job + check + rule, {}).out,
                HasSubstr("last run: undecided"))
        << rule;
  }
}

TEST(TypedJob, AMissedCheckRunIsStillNamedAfterAnotherRun) {
  EXPECT_THAT(typed(typed_job + run_table("weights.A = '10 g @ 90'\nreadings = ['45 @ 70']") + first_run).err,
              HasSubstr("check-run-missed"));
}

TEST(TypedJob, AQuietSensorOfAnotherKindDoesNotDrownTheRest) {
  const Outcome outcome = typed(
      "sensor = [{ name = 'probe', unit = 'um' }, { name = 'housing', unit = 'mm/s' }]\nplane = [{ name = "
      "'A' }, { name = 'B' }]\n" +
      lag_against + run_table("readings = ['100 @ 0', '0.1 @ 0']") +
      run_table("weights.A = '10 g @ 0'\nreadings = ['50 @ 0', '2.1 @ 0']") +
      run_table("weights.B = '10 g @ 0'\nreadings = ['50 @ 0', '2.1 @ 180']"));
  EXPECT_THAT(correction_of(outcome, 0), IsNearPhasor(215.0 / 21, 1e-6));
  EXPECT_THAT(correction_of(outcome, 1), IsNearPhasor(205.0 / 21, 1e-6));
}

TEST(TypedJob, WhatCannotBeFittedIsNotAdvised) {
  EXPECT_THAT(typed_with("radius", "drill = { diameter = '2 mm', density = '7850 kg/m3' }\nradius"),
              IsRefused(2, "405 mm deep"));
  EXPECT_THAT(typed_with("radius", "max_mass = '10 g'\nlocked = '30 g @ 0'\nradius"),
              IsRefused(2, "more than max_mass"));
}

TEST(TypedJob, APlaneWithNoTrialIsNamed) {
  EXPECT_THAT(typed(one_plane + first_run), IsRefused(3, "no run has a trial weight in plane 'A'"));
}

TEST(TypedJob, ConventionsAreNeverGuessed) {
  EXPECT_THAT(typed_with("phase = 'lag'", ""), IsRefused(2, "[missing-convention]"));
  EXPECT_THAT(typed_with("weight_angles = 'against-rotation'", ""), IsRefused(2, "[missing-convention]"));
}

TEST(TypedJob, MistakesAreNamedWithTheirPlace) {
  EXPECT_THAT(typed_with("radius", "raduis"),
              IsRefused(2, "job.toml:9, plane.raduis: unknown key: did you mean 'radius'?"));
  EXPECT_THAT(typed_with("[[sensor]]", "[[sensors]]"), IsRefused(2, "did you mean 'sensor'?"));
  EXPECT_THAT(typed_with("'100 mm'", "100"), IsRefused(2, "plane.radius: '100' has no unit"));
  EXPECT_THAT(typed_with("'100 mm'", "100 mm"), IsRefused(2, "job.toml:9: 'radius = 100 mm' is not TOML"));
  EXPECT_THAT(typed_with("weights.A", "weights.C"), IsRefused(2, "'C' is not known here: use 'A'"));
  EXPECT_THAT(typed_with("'50 @ 0'", "'50 @ 0', '1 @ 0'"), IsRefused(2, "found 2, but the sensors are 'x'"));
  EXPECT_THAT(typed_with("50 @ 0", "nan @ 0"), IsRefused(2, "job.toml:15, run.readings"));
  EXPECT_THAT(typed_with("50 @ 0", "50"), IsRefused(2, "gives no phase"));
  EXPECT_THAT(typed("format = 2\n" + typed_job), IsRefused(2, "install a newer one"));
}

TEST(SavedCoefficients, BalanceTheNextJobWithNoTrialInItsOwnTerms) {
  const ScratchFolder folder;
  ASSERT_EQ(balance_text(folder, typed_job, {"--save-coefficients", folder.path("fan.toml")}).status, 0);
  // 50.8 µm peak lagging by 30° needs 5.08 g at 120° against rotation, or twice that at half the radius.
  const std::string next =
      "coefficients = 'fan.toml'\n[conventions]\nweight_angles = 'with-rotation'\nphase = 'lead'\namplitude "
      "= 'pp'\n"
      "[[sensor]]\nname = 'x'\nunit = 'mil'\n[[plane]]\nname = 'A'\nradius = '50 mm'\n" +
      run_table("readings = ['4 @ 330']\nspeed = '1510 rpm'");
  EXPECT_THAT(correction_of(balance_text(folder, next)), IsNearPhasor(at_degrees(10.16, 240), 1e-4));
  EXPECT_THAT(balance_text(folder, replace_all(next, "1510", "1800")),
              IsRefused(3, "the saved coefficients at 1500 rpm"));
  EXPECT_THAT(balance_text(folder, replace_all(next, "'mil'", "'mm/s'")),
              IsRefused(2, "its coefficients are for um"));
  EXPECT_THAT(balance_text(folder, replace_all(next, "'x'", "'y'")), IsRefused(2, "are for sensors 'x'"));
}

}  // namespace
}  // namespace heavyspot
