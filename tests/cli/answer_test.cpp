#include "core/text.h"
#include "formats/files.h"
#include "support/job_text.h"
#include "support/phasor_matchers.h"

namespace heavyspot {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// One plane whose correction is 10 g at 100°: each gram at an angle reads 1 mm/s at that angle.
std::string plane_job(const std::string& plane_keys, const std::string& more = "") {
  return lag_against + "[[sensor]]\nname = 's'\nunit = 'mm/s'\namplitude = 'rms'\n[[plane]]\nname = 'A'\n" +
         plane_keys + "\n" + run_table("readings = ['10 @ 280']") +
         run_table("name = 'trial'\nweights.A = '10 g @ 10'\nreadings = ['14.1421356 @ 325']") + more;
}

/// Each sensor reads only its own plane. The corrections are 4 g at 0° and 2 g at 90°.
std::string two_planes(const std::string& more) {
  return lag_against + "[[sensor]]\nname = 'x'\nunit = 'um'\n[[sensor]]\nname = 'y'\nunit = 'um'\n" +
         "[[plane]]\nname = 'A'\nradius = '100 mm'\nposition = '250 mm'\n[[plane]]\nname = 'B'\nradius = "
         "'100 mm'\nposition = '750 mm'\n" +
         run_table("readings = ['40 @ 180', '20 @ 270']") +
         run_table("weights.A = '2 g @ 0'\nreadings = ['20 @ 180', '20 @ 270']") +
         run_table("weights.B = '1 g @ 90'\nreadings = ['40 @ 180', '10 @ 270']") + more;
}

Json answer_json(const std::string& job) {
  const Outcome outcome = balance_text(ScratchFolder(), job);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return outcome.json();
}

std::string answer_words(const std::string& job) {
  const Outcome outcome = balance_text(ScratchFolder(), job, {});
  return std::to_string(outcome.status) + "\n" + outcome.out + outcome.err;
}

Outcome command_on(const std::string& job, std::vector<std::string> words) {
  const ScratchFolder folder;
  words.push_back(folder.write("job.toml", job));
  return run_program(words);
}

TEST(Answer, ReadsAsAnInstruction) {
  EXPECT_THAT(answer_words(plane_job("")),
              AllOf(HasSubstr("Plane A: add 10.0 g at 100°, against rotation from the mark"),
                    HasSubstr("or remove 10.0 g at 280°"),
                    HasSubstr("take off 10.0 g at 10°, then add 10.0 g at 100°"),
                    HasSubstr("add 14.1 g at 145°"), HasSubstr("10.0 mm/s rms at 280°")));
}

TEST(Answer, NeverOffersToTopUpBeyondTheMassLimit) {
  EXPECT_THAT(answer_words(plane_job("max_mass = '15 g'")),
              AllOf(HasSubstr("take off"), Not(HasSubstr("leave the plane"))));
}

TEST(Answer, StaticAndCoupleAddUpToTheWeights) {
  const Json json = answer_json(two_planes(""));
  EXPECT_THAT(at_degrees(json["static"]["mass_g"], json["static"]["angle_deg"]),
              IsNearPhasor(std::complex(4.0, 2.0), 1e-6));
  EXPECT_THAT(at_degrees(json["couple"]["mass_g"], json["couple"]["angle_deg"]),
              IsNearPhasor(std::complex(2.0, -1.0), 1e-6));
  EXPECT_THAT(answer_words(two_planes("[solve]\nstatic_couple = true")),
              HasSubstr("static: 2.24 g at 27° in each plane"));
}

TEST(Answer, LimitsAreReadInAnyTerms) {
  for (const std::string limit :
       {"4", "'4 mm/s'", "'0.004 m/s rms'", "'11.3137085 mm/s pp'", "{ s = '4' }"}) {
    const Json json = answer_json(plane_job("", "[solve]\nobjective = 'least-weight'\nlimit = " + limit));
    EXPECT_NEAR(json["corrections"][0]["mass_g"], 6, 1e-5) << limit;
  }
}

TEST(Answer, StatedRepeatabilityScalesTheRadius) {
  const auto radius = [](const std::string& more) {
    return answer_json(plane_job("", more))["corrections"][0]["radius95_g"].get<double>();
  };
  EXPECT_NEAR(radius("[solve]\nrepeatability = '0.5 %'") / radius(""), 0.25, 0.01);
}

TEST(Answer, ALockedPlaneKeepsItsWeight) {
  const Json json = answer_json(
      replace_all(two_planes(""), "name = 'B'", "name = 'B'\nlocked = '1 g @ 30'"))["corrections"][1];
  EXPECT_EQ(json["status"], "locked");
  EXPECT_NEAR(json["angle_deg"], 30, 1e-9);
}

TEST(Pieces, HolesAreNumberedAsAnglesRunAndMayBeBlockedOrFull) {
  const auto holes = [](const std::string& keys) {
    std::vector<int> numbers;
    const Json json = answer_json(plane_job(keys));
    for (const Json& piece : json["corrections"][0]["placement"]) numbers.push_back(piece["hole"]);
    return numbers;
  };
  EXPECT_EQ(holes("holes = 12"), (std::vector{4, 5}));
  EXPECT_EQ(holes("blades = 12\nfirst_hole = 10"), (std::vector{4}));
  EXPECT_EQ(holes("holes = [120, 0, 85]"), (std::vector{1, 3}));
  EXPECT_EQ(holes("holes = 12\nblocked = [5]"), (std::vector{4, 6}));
  EXPECT_EQ(holes("holes = 12\nexisting = '1 g @ 90'"), (std::vector{3, 5}));
  EXPECT_EQ(holes("holes = 12\nmax_mass_per_hole = '4 g'"), (std::vector{3, 4, 5, 6}));
}

TEST(Pieces, ExistingWeightsCountTowardsTheLimitUnlessCombined) {
  const std::string keys = "max_mass = '12 g'\nexisting = ['5 g @ 280']\n";
  EXPECT_NEAR(answer_json(plane_job(keys))["corrections"][0]["mass_g"], 7, 1e-5);
  const Json combined = answer_json(plane_job(keys + "combine = true"))["corrections"][0];
  EXPECT_NEAR(combined["mass_g"], 10, 1e-5);
  EXPECT_NEAR(combined["placement"][0]["mass_g"], 5, 1e-5);
  EXPECT_THAT(answer_words(plane_job(keys + "combine = true")), HasSubstr("take off 5.00 g at 280°"));
}

TEST(Pieces, ALargerRadiusTakesLessMass) {
  const Json json = answer_json(
      plane_job("radius = '100 mm'\nfit_radius = '250 mm'\nmax_mass = '4.1 g'"))["corrections"][0];
  EXPECT_NEAR(json["mass_g"], 10, 1e-5);
  EXPECT_NEAR(json["placement"][0]["mass_g"], 4, 1e-5);
  EXPECT_NEAR(json["placement"][0]["radius_mm"], 250, 1e-9);
}

TEST(Pieces, MetalAlreadyDrilledIsNotDrilledAgain) {
  const std::string drill = "drill = { diameter = '10 mm', density = '7.85 g/cm3' }";
  EXPECT_THAT(answer_words(plane_job(drill)), HasSubstr("10.0 g at 280°: drill 10.0 mm wide, 16.2 mm deep"));
  const Json pieces = answer_json(plane_job(
      drill, run_table("weights.A = '-6 g @ 280'\nreadings = ['4 @ 280']")))["corrections"][0]["placement"];
  EXPECT_EQ(pieces[0]["kept"], true);
  EXPECT_NEAR(pieces[1]["mass_g"], -4, 1e-5);
}

TEST(Pieces, AWeldedTrialStaysAndTheRestIsAdded) {
  EXPECT_THAT(answer_words(plane_job("keep_fitted = true")),
              AllOf(HasSubstr("Plane A: add 14.1 g at 145°"), Not(HasSubstr("take off"))));
}

TEST(Pieces, ThePredictionIsForTheWeightsAsPlaced) {
  const Json json = answer_json(plane_job("holes = [100]\nstock = ['7 g']"));
  EXPECT_NEAR(json["predictions"][0]["predicted"]["amplitude"], 3, 1e-5);
  EXPECT_EQ(json["warnings"][0]["code"], "placement-short");
}

TEST(Pieces, MistakesInAPlaneAreNamed) {
  for (const std::string keys :
       {"holes = 0", "holes = 8\nblocked = [9]", "holes = [0, 360]", "max_per_hole = 2", "stock = ['0 g']",
        "stock = [5]", "fit_radius = '1 m'", "combine = true", "locked = true", "existing = '1 g @ hole 2'",
        "tolerance = 0.1", "stock = ['5 g']\nmax_mass = '1 g'", "drill = { diameter = '5 mm' }"}) {
    EXPECT_THAT(answer_words(plane_job(keys)),
                AllOf(testing::StartsWith("2"), testing::ContainsRegex("job.toml:[0-9]+, plane")))
        << keys;
  }
}

TEST(Verdict, PassesOnlyWhenTheUncertaintyAllows) {
  const auto verdict = [](const std::string& limit) {
    return answer_json(plane_job("", "[verdict]\nlimit = " + limit))["verdict"];
  };
  EXPECT_EQ(verdict("4")["predicted"], "pass");
  EXPECT_EQ(verdict("4")["last_run"], "fail");
  EXPECT_EQ(verdict("0.1")["predicted"], "undecided");
  EXPECT_EQ(verdict("14.2")["last_run"], "undecided");
  EXPECT_EQ(verdict("16")["last_run"], "pass");
}

TEST(Verdict, AGradeIsSharedAmongTheBearingsByTheLeverRule) {
  const std::string machine =
      "[verdict]\ngrade = 'G2.5'\napi = true\n[machine]\nmass = '100 kg'\nspeed = '3000 rpm'\nmass_centre = "
      "'400 mm'\n";
  const Json criteria =
      answer_json(two_planes(machine + "bearings = ['0 mm', '1 m']"))["verdict"]["criteria"];
  EXPECT_EQ(criteria[0]["rule"], "ISO 21940-11:2016, G2.5");
  EXPECT_NEAR(criteria[0]["limit"], 0.6 * 795.775, 1e-2);
  EXPECT_NEAR(criteria[1]["limit"], 0.4 * 795.775, 1e-2);
  // The last run lacks 400 g mm in A and 100 g mm, a quarter turn away, in B.
  EXPECT_NEAR(criteria[0]["last_run"]["value"], std::hypot(0.75 * 400, 0.25 * 100), 1e-3);
  EXPECT_NEAR(criteria[2]["limit"], 6350 * 60 / 3000.0, 1e-6);
  EXPECT_EQ(criteria[2]["last_run"]["result"], "fail");
  const Json at_planes = answer_json(two_planes(machine))["verdict"]["criteria"][0];
  EXPECT_EQ(at_planes["subject"], "plane A");
  EXPECT_NEAR(at_planes["limit"], 0.7 * 795.775, 1e-2);
}

TEST(Verdict, AMassLimitDoesNotHideResidualUnbalance) {
  const Json json = answer_json(
      plane_job("radius = '100 mm'\nmax_mass = '6 g'", "[verdict]\nunbalance = '200 g mm'"))["verdict"];
  EXPECT_NEAR(json["criteria"][0]["predicted"]["value"], 400, 1e-2);
  EXPECT_EQ(json["predicted"], "fail");
}

TEST(Verdict, AModeIsJudgedFromTheRunsNearItsCritical) {
  const std::string job =
      plane_job("radius = '100 mm'",
                "[machine]\nmass = '100 kg'\nspeed = '3000 rpm'\n[verdict]\ngrade = 2.5\nmodal = ['first']");
  const Json mode =
      answer_json(replace_all(job, "readings", "condition = 'first'\nreadings"))["verdict"]["criteria"][1];
  EXPECT_NEAR(mode["limit"], 0.6 * 795.775, 1e-2);
  EXPECT_NEAR(mode["last_run"]["value"], 1414.21, 1e-2);
  EXPECT_THAT(answer_words(job), HasSubstr("verdict-incomplete"));
}

TEST(Verdict, ZonesGradeTheBroadbandAndNeverThe1X) {
  const std::string zones = "[verdict]\nzones = { power = '75 kW', support = 'flexible' }";
  const Json graded = answer_json(plane_job("", "broadband = ['15']\n" + zones))["verdict"]["criteria"][0];
  EXPECT_NEAR(graded["limit"], 4.5, 1e-9);
  EXPECT_EQ(graded["last_run"]["zone"], "D");
  EXPECT_NEAR(graded["predicted"]["value"], 5, 1e-5);
  EXPECT_EQ(graded["predicted"]["zone"], "C");
  EXPECT_EQ(answer_json(plane_job("", zones))["verdict"]["predicted"], "undecided");
  EXPECT_THAT(answer_words(plane_job("", replace_all(zones, "75", "5"))), HasSubstr("above 15 kW"));
}

TEST(Verdict, BroadbandIsMeasuredFromRecordings) {
  const std::string folder = std::filesystem::absolute("examples/fan/");
  const std::string job =
      replace_all(read_text(folder + "job.toml"), "recording = \"", "recording = \"" + folder);
  const Json last =
      answer_json(job + "\n[verdict]\nzones = { power = '75 kW', support = 'rigid' }")["readings"].back();
  EXPECT_GT(last["broadband_mm_s"], last["amplitude"].get<double>() * 0.99);
  EXPECT_LT(last["broadband_mm_s"], last["amplitude"].get<double>() * 1.3);
  EXPECT_FALSE(answer_json(job)["readings"].back().contains("broadband_mm_s"));
}

TEST(WhatIf, PredictsAnyWeights) {
  const Json json =
      command_on(two_planes(""), {"what-if", "--weight", "A: 1 g @ 0", "--weight", "a: -2 g @ 180", "--json"})
          .json();
  EXPECT_NEAR(json["predictions"][0]["predicted"]["amplitude"], 10, 1e-6);
  EXPECT_NEAR(json["predictions"][1]["predicted"]["amplitude"], 20, 1e-6);
  EXPECT_THAT(command_on(two_planes(""), {"what-if", "--weight", "1 g @ 0"}).err,
              HasSubstr("name its plane"));
}

TEST(TrialAdvice, LeadsFromAsFoundToEnoughTrials) {
  const auto advice = [](const std::string& job) {
    return command_on(job, {"trial", "--json"}).json()["trial"];
  };
  const std::string whole = two_planes("");
  const std::string one_trial = whole.substr(0, whole.rfind("[[run]]"));
  const std::string as_found = one_trial.substr(0, one_trial.rfind("[[run]]"));
  EXPECT_THAT(command_on(as_found, {"trial"}).err, HasSubstr("under [machine] give its mass and speed"));
  EXPECT_NEAR(advice(as_found + "[machine]\nmass = '20 kg'\nspeed = '3000 rpm'")["mass_g"], 1.391, 1e-3);
  EXPECT_EQ(advice(one_trial)["plane"], "B");
  EXPECT_LE(advice(one_trial)["mass_g"], 2);
  EXPECT_TRUE(advice(whole).is_null());

  const Json heavier = advice(replace_all(plane_job(""), "14.1421356 @ 325", "10.0498756 @ 285.7105931"));
  EXPECT_NEAR(heavier["mass_g"], 30, 1e-6);
  EXPECT_NEAR(heavier["angle_deg"], 100, 1e-4);
}

TEST(TrialAdvice, TheFirstTrialGoesOppositeTheHighSpot) {
  // The probe lies 90° on from where the mark is at the edge, and sees the high spot 30° after the edge.
  const std::string job = lag_against +
                          "[keyphase]\nangle = 0\n[machine]\nmass = '20 kg'\nspeed = '3000 rpm'\n" +
                          "[[sensor]]\nname = 's'\nunit = 'um'\nangle = 90\n[[plane]]\nname = 'A'\nradius = "
                          "'0.1 m'\nholes = 12\nstock = ['1 g', '2 g']\n" +
                          run_table("readings = ['50 @ 30']");
  EXPECT_THAT(command_on(job, {"trial"}).out, HasSubstr("try 1.00 g in hole 5 at 120°"));
}

TEST(AmplitudeOnly, NeedsThreeAnglesThatAreNotInALine) {
  const std::string start = "method = 'amplitude-only'\n" + lag_against +
                            "[[sensor]]\nname = 's'\nunit = 'um'\n[[plane]]\nname = 'A'\n" +
                            run_table("readings = [5]") + run_table("weights.A = '3 g @ 0'\nreadings = [4]") +
                            run_table("weights.A = '3 g @ 180'\nreadings = [7.2111026]");
  EXPECT_THAT(answer_words(start), AllOf(testing::StartsWith("3"), HasSubstr("three angles")));
  EXPECT_THAT(command_on(start, {"trial"}).out, testing::ContainsRegex("3.00 g at (90|270)°"));
  EXPECT_THAT(answer_words(start + run_table("weights.A = '6 g @ 0'\nreadings = [5]")),
              HasSubstr("equally well"));
  const Outcome enough =
      balance_text(ScratchFolder(), start + run_table("weights.A = '3 g @ 90'\nreadings = [3.1622777]"));
  EXPECT_THAT(correction_of(enough), IsNearPhasor(std::complex(3.0, 4.0), 1e-5));
}

TEST(AmplitudeOnly, MeasuresRecordingsThatHaveNoKeyphase) {
  const ScratchFolder folder;
  const auto job_at = [&](const std::string& speed) {
    std::string job = "method = 'amplitude-only'\nrate = '1 kHz'\n" + lag_against +
                      "[[sensor]]\nname = 's'\nunit = 'g'\n[[plane]]\nname = 'A'\n";
    for (const int angle : {-1, 0, 120, 240}) {
      const double mass = angle < 0 ? 0 : 3;
      const double size = std::abs(at_degrees(mass, angle) - at_degrees(5, 70));
      std::string csv = "acceleration\n";
      for (int k = 0; k < 1000; ++k)
        csv += fmt::format(
            "{}\n", 9 + size * std::cos(two_pi * 0.0517 * k + angle) + 4 * std::cos(two_pi * 0.1034 * k));
      job += run_table(fmt::format("speed = '{}'\nweights.A = '{} g @ {}'\nrecording = '{}'", speed, mass,
                                   angle, folder.write(fmt::format("{}.csv", angle), csv)));
    }
    return balance_text(folder, job);
  };
  const Outcome outcome = job_at("3000 rpm");
  EXPECT_THAT(correction_of(outcome), IsNearPhasor(at_degrees(5, 70), 0.01));
  EXPECT_NEAR(outcome.json()["readings"][0]["amplitude"], 5, 0.01);
  EXPECT_NEAR(outcome.json()["readings"][0]["rpm"], 3102, 1);
  for (const std::string wrong : {"2800 rpm", "2500 rpm", "2050 rpm", "4200 rpm"})
    EXPECT_THAT(job_at(wrong).err, HasSubstr("no steady tone")) << wrong;
}

}  // namespace
}  // namespace heavyspot
