#include <gmock/gmock.h>

#include "core/text.h"
#include "core/units.h"
#include "formats/rotor_file.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

/// The run-up example, recorded in a scratch folder.
class RunUpExample : public testing::Test {
 protected:
  RunUpExample() {
    for (const char* name : {"job.toml", "rotor.toml", "machine.toml"})
      std::filesystem::copy(std::filesystem::path("examples/run-up") / name, folder.path(name));
    record("run-up.csv");
  }

  void record(const std::string& name, std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {"simulate", "examples/run-up/rig.toml", "--rate", "2048 Hz", "--output",
                                 folder.path(name)});
    const Outcome outcome = run_program(words);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  /// With the true rotor as its model.
  [[nodiscard]] std::string job_by(const std::string& method, const std::string& more = "") const {
    const std::string job = replace_all(folder.read("job.toml"), "\"run-up\"", '"' + method + '"');
    return folder.write("changed.toml", replace_all(job, "rotor.toml", "machine.toml") + more);
  }

  /// Balances, fits the weights and sweeps again. Returns the fall of the measured peak, per cent.
  [[nodiscard]] double fall_after(const std::string& job) const {
    const Outcome answer = run_program({"balance", job, "--json"});
    EXPECT_EQ(answer.status, 0) << answer.err;
    std::vector<std::string> words{"--force"};
    const Json json = answer.json();
    for (const Json& weight : json.at("corrections"))
      words.push_back("--weight=" + weight["plane"].get<std::string>() + ": " + weight["mass_g"].dump() +
                      " g @ " + weight["angle_deg"].dump());
    record("after.csv", words);
    return run_program({"bode", folder.path("run-up.csv"), "--after", folder.path("after.csv"), "--json"})
        .json()
        .at("fall_percent");
  }

  [[nodiscard]] std::string trial(const std::string& name, const std::string& a, const std::string& b,
                                  std::vector<std::string> words = {}) const {
    words.insert(words.end(), {"--weight=A: " + a, "--weight=B: " + b});
    record(name, words);
    return "\n[[run]]\nrecording = \"" + name + "\"\nweights = { A = \"" + a + "\", B = \"" + b + "\" }\n";
  }

  [[nodiscard]] static std::string error_of(std::vector<std::string> words) {
    words.insert(words.begin(), {"balance", "--json"});
    const Json error = run_program(words).json().value("error", Json{{"code", "none"}, {"message", ""}});
    return error["code"].get<std::string>() + ": " + error["message"].get<std::string>();
  }

  ScratchFolder folder;
};

TEST_F(RunUpExample, OneRunUpBalancesItAndFindsItsBearings) {
  EXPECT_GT(fall_after(folder.path("job.toml")), 96);
  const Outcome outcome = run_program({"balance", folder.path("job.toml"), "--save-model",
                                       folder.path("fitted.toml"), "--plot", folder.path("fit.svg")});
  EXPECT_THAT(outcome.out, HasSubstr("Sensor 'y1' is at 210 mm, and reads positive for motion along +y."));
  EXPECT_NEAR(read_rotor(folder.path("fitted.toml")).supports[0].coefficients.at(400).stiffness(0, 0), 3e5,
              3e4);
}

TEST_F(RunUpExample, TheGeometryMustBeStated) {
  for (const char* key : {"angle = 0                 #", ", angle = 90"}) {
    const std::string job = replace_all(folder.read("job.toml"), key, key[0] == ',' ? "" : "#");
    EXPECT_EQ(run_program({"balance", folder.write("bare.toml", job), "--json"}).json()["error"]["code"],
              "missing-convention");
  }
}

TEST_F(RunUpExample, BodeFindsTheModelsCriticalsAndDamping) {
  const Json model = run_program({"balance", job_by("run-up"), "--json"}).json().at("criticals");
  const Json found =
      run_program({"bode", folder.path("run-up.csv"), "--json"}).json().at("legs")[0].at("resonances");
  ASSERT_EQ(found.size(), 2);
  for (const Json& resonance : found) {
    const auto agrees = [&](const Json& critical) {
      const auto off = [&](const char* key) {
        return std::abs(resonance[key].get<double>() / critical[key].get<double>() - 1);
      };
      return off("rpm") < 0.03 && off("damping_ratio") < 0.25;
    };
    EXPECT_TRUE(std::any_of(model.begin(), model.end(), agrees)) << resonance << model;
  }
}

TEST_F(RunUpExample, TrialSweepsNeedNotShareADirectionOrARate) {
  const std::string trials =
      trial("a.csv", "1 g @ 0", "0 g @ 0", {"--speed=0 s: 7000 rpm", "--speed=9 s: 300 rpm"}) +
      trial("b.csv", "0 g @ 0", "1 g @ 90");
  EXPECT_GT(fall_after(job_by("influence", trials)), 94);
  EXPECT_THAT(error_of({job_by("influence", "sweep = false\n" + trials)}),
              HasSubstr("is a sweep but run 'as found' is steady"));
}

TEST_F(RunUpExample, CoefficientsSavedFromSweepsServeAnotherSweepAndNothingElse) {
  const std::string trials = trial("a.csv", "1 g @ 0", "0 g @ 0") + trial("b.csv", "0 g @ 0", "1 g @ 90");
  const std::string save = "--save-coefficients=" + folder.path("saved.toml");
  EXPECT_THAT(error_of({folder.path("job.toml"), save}), HasSubstr("come from a model"));
  ASSERT_EQ(error_of({job_by("influence", trials), save}), "none: ");
  std::string next =
      replace_all(folder.read("changed.toml"), "rotor = \"machine.toml\"", "coefficients = \"saved.toml\"");
  next =
      folder.write("next.toml", next.substr(0, next.find("[[run]]")) + "[[run]]\nrecording = \"next.csv\"");
  record("next.csv", {"--speed=0 s: 7000 rpm", "--speed=9 s: 300 rpm"});
  EXPECT_GT(fall_after(next), 94);
  record("next.csv", {"--speed=0 s: 300 rpm", "--speed=3 s: 7000 rpm", "--force"});
  EXPECT_THAT(error_of({next}), HasSubstr("too fast to compare"));
  record("next.csv", {"--speed=4000 rpm", "--force"});
  EXPECT_THAT(error_of({next}), HasSubstr("coefficients are from sweeps"));
}

TEST_F(RunUpExample, TypedReadingsAtAFewSpeedsWillDo) {
  std::string job = replace_all(folder.read("job.toml"), "[conventions]",
                                "[conventions]\nphase = \"lag\"\namplitude = \"peak\"");
  job.resize(job.find("[[run]]"));
  for (const std::string speed : {"300 rpm", "1100 rpm", "1500 rpm", "3000 rpm", "4600 rpm", "7000 rpm"}) {
    record("steady.csv", {"--speed=" + speed, "--force"});
    job += "\n[[run]]\nspeed = \"" + speed + "\"\nreadings = [";
    const Json vectors = run_program({"vectors", folder.path("steady.csv"), "--json"}).json();
    for (const Json& channel : vectors.at("channels"))
      job += '"' + channel["amplitude"].dump() + " @ " + channel["phase_deg"].dump() + "\",";
    job += "]\n";
  }
  EXPECT_GT(fall_after(folder.write("typed.toml", job)), 95);
}

TEST_F(RunUpExample, NamesADiscOfTheWrongMass) {
  static_cast<void>(folder.write("rotor.toml", replace_all(folder.read("rotor.toml"), "2.0 kg", "4.0 kg")));
  EXPECT_THAT(error_of({folder.path("job.toml")}), HasSubstr("fits far better if 'disc 1' weighs about"));
}

TEST_F(RunUpExample, ATrimAllowsForAWeightInTheNextHole) {
  const std::string run = replace_all(trial("b.csv", "0.83 g @ 225", "0.84 g @ 320"), "@ 320", "@ 305");
  const Json answer = run_program({"balance", job_by("run-up", run), "--json"}).json();
  EXPECT_EQ(answer.at("warnings").at(0)["code"], "weight-off");
  EXPECT_NEAR(answer["corrections"][0]["angle_deg"].get<double>(), 225, 2);
  EXPECT_NEAR(answer["corrections"][1]["angle_deg"].get<double>(), 290, 2);
}

TEST_F(RunUpExample, ThePapersMethodBeatsItsPublishedFallWithModesFromAnySource) {
  const std::string first = "[[mode]]\nspeed = \"1305 rpm\"\ndamping = \"1.4 %\"\n";
  const std::string second = "[[mode]]\nspeed = \"76.6 Hz\"\ndamping = \"9 %\"\n";
  for (const std::string& modes : {std::string(), std::string("[modes]\nfrom = \"model\""), first + second})
    EXPECT_GT(fall_after(job_by("tcbm", modes)), 73) << modes;
  EXPECT_THAT(error_of({job_by("tcbm", second)}), HasSubstr("list every mode from the first"));
  EXPECT_THAT(run_program({"balance", job_by("tcbm", "[modes]\ncount = 1")}).err, HasSubstr("mode-left-out"));
  EXPECT_THAT(error_of({job_by("modal", "[modes]\nplanes = \"N+2\"")}), HasSubstr("takes 4 planes"));
}

TEST_F(RunUpExample, ModalBalancingWorksFromTrialSetsAndFromTheRunUpAlone) {
  EXPECT_GT(fall_after(job_by("modal")), 92);
  const Json sets = run_program({"balance", job_by("modal"), "--json"}).json().at("weight_sets");
  std::string trials;
  for (const Json& set : sets)
    trials += trial(set["rpm"].dump() + ".csv", set["masses"][0].dump() + " g @ 0",
                    set["masses"][1].dump() + " g @ 0");
  EXPECT_GT(fall_after(job_by("modal", trials)), 90);
}

}  // namespace
}  // namespace heavyspot
