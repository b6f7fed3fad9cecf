#include <gmock/gmock.h>

#include "formats/files.h"
#include "formats/recording_file.h"
#include "signal/recording.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const std::string single_disc_example = "examples/single-disc/rig.toml";
const std::string four_disc_example = "examples/four-disc/rig.toml";
const std::string disc_unbalance = "230 mm: 15 g mm @ 0";

TEST(RotorCommands, EachGivesTextJsonCsvAndAPlot) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> calls{
      {{"show"}, "0.7387 kg"},
      {{"modes", "--speed", "2914 rpm"}, "48.56 Hz"},
      {{"campbell", "--rpm", "0..4000/5"}, "2914 rpm"},
      {{"response", "--rpm", "0..4000/41", "--unbalance", disc_unbalance, "--operating", "3000"},
       "TOO CLOSE"},
      {{"transient", "--speed", "0 s: 2914 rpm", "--speed", "0.1 s: 2914 rpm", "--unbalance", disc_unbalance},
       "479 um"}};
  for (const auto& [call, answer] : calls) {
    const ScratchFolder folder;
    std::vector<std::string> words{
        "rotor", call[0], single_disc_example, "--csv", folder.path("t.csv"), "--plot", folder.path("p.svg")};
    words.insert(words.end(), call.begin() + 1, call.end());
    EXPECT_THAT(run_program(words).out, HasSubstr(answer));
    EXPECT_GT(std::ranges::count(folder.read("t.csv"), '\n'), 5) << call[0];
    EXPECT_THAT(folder.read("p.svg"), HasSubstr("<path"));
    words.insert(words.end(), {"--json", "--force"});
    EXPECT_EQ(run_program(words).json()["warnings"], Json::array());
  }
}

TEST(RotorCommands, ShowTakesPlanesAndSensorsFromAnotherFile) {
  const Json parts = run_program({"rotor", "show", "examples/single-disc/rotor.toml", "--with",
                                  single_disc_example, "--json"})
                         .json()["parts"];
  EXPECT_EQ(parts.back()["name"], "y");
  EXPECT_EQ(parts.back()["position_mm"], 200);
}

TEST(RotorCommands, AHistoryFileEqualsTheSamePointsTyped) {
  const ScratchFolder folder;
  const auto peak = [&](std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"rotor", "transient", single_disc_example, "--unbalance", disc_unbalance, "--json"});
    return run_program(words).json()["stations"][0]["peak_um"].get<double>();
  };
  EXPECT_NEAR(
      peak({"--history", folder.write("h.csv", "time [s],speed [rpm]\n0,2000\n0.05,2900\n0.3,3000\n")}),
      peak({"--speed", "2000 rpm", "--speed", "50 ms: 2900 rpm", "--speed", "0.3 s: 3000 rpm"}), 1e-6);
  for (const char* damaged : {"t,n\n0,9\n1,9\n2,9\n3,9o\n", "t,n\no,9\n1,9\n2,9\n3,9\n"}) {
    EXPECT_EQ(run_program({"rotor", "transient", single_disc_example, "--unbalance", disc_unbalance,
                           "--history", folder.write("bad.csv", damaged)})
                  .status,
              2)
        << damaged;
  }
}

TEST(RotorCommands, EveryAnalysisReportsAnUnstableMode) {
  const ScratchFolder folder;
  const std::string rotor =
      folder.write("rotor.toml", read_text("examples/single-disc/rotor.toml") + R"([[seal]]
position = "200 mm"
stiffness = { xx = "0 N/m", yy = "0 N/m", xy = "5e3 N/m", yx = "-5e3 N/m" })");
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"modes"},
           {"campbell", "--rpm", "0..900/3"},
           {"response", "--rpm", "500", "--unbalance", disc_unbalance},
           {"transient", "--speed", "500 rpm", "--speed", "0.1 s: 600 rpm", "--unbalance", disc_unbalance}}) {
    words.insert(words.begin() + 1, rotor);
    words.insert(words.begin(), "rotor");
    EXPECT_THAT(run_program(words).err, testing::ContainsRegex("warning .unstable.*forward mode at 48"))
        << words[1];
  }
}

TEST(Simulate, WavAndCsvHoldTheSameSamplesAndNeitherIsOverwritten) {
  const ScratchFolder folder;
  const auto simulate = [&](const std::string& name) {
    return run_program(
               {"simulate", single_disc_example, "--duration", "0.2 s", "--output", folder.path(name)})
        .status;
  };
  ASSERT_EQ(simulate("a.wav") + simulate("a.csv") + simulate("b.wav"), 0);
  const Recording wav = record(*open_recording(folder.path("a.wav")).source);
  const Recording csv = record(*open_recording(folder.path("a.csv")).source);
  EXPECT_EQ(wav.samples(2).size(), 1024);
  EXPECT_EQ(wav.samples(2), csv.samples(2));
  EXPECT_EQ(csv.layout().channels[2].unit, "um");
  EXPECT_EQ(folder.read("a.wav"), folder.read("b.wav"));
  EXPECT_EQ(simulate("a.csv"), 2);
  EXPECT_EQ(simulate("a.mp3"), 2);
}

// The rig hides 120 g mm at 220° and 200 g mm at 160°, in planes of radius 40 mm.
TEST(Simulate, ARehearsedJobFindsTheHiddenUnbalance) {
  const ScratchFolder folder;
  for (const auto& [name, weight] : {std::pair{"as-found.csv", "A: 0 g @ 0"},
                                     {"trial-a.csv", "A: 4 g @ 0"},
                                     {"trial-b.csv", "B: 4 g @ 90"}}) {
    run_program({"simulate", four_disc_example, "--duration", "4 s", "--speed", "3000 rpm", "--rate",
                 "800 Hz", "--weight", weight, "--output", folder.path(name)});
  }
  const std::string job = folder.write("job.toml", read_text("examples/four-disc/rehearsal.toml"));
  const Json weights = run_program({"balance", job, "--json"}).json()["corrections"];
  EXPECT_NEAR(weights[0]["mass_g"], 3, 0.15);
  EXPECT_NEAR(weights[0]["angle_deg"], 40, 3);
  EXPECT_NEAR(weights[1]["mass_g"], 5, 0.15);
  EXPECT_NEAR(weights[1]["angle_deg"], 340, 3);
}

// Slowly, the shaft is thrown towards the heavy spot. That is 125° behind the mark, the tape is 30° behind
// the mark, and the probe is 45° further round than the tach: so the heavy spot reaches it 140° after the
// edge.
TEST(Simulate, PhaseFollowsTheMountingAsTheTradeDescribesIt) {
  const ScratchFolder folder;
  folder.write("rotor.toml", read_text("examples/single-disc/rotor.toml"));
  const std::string rig = folder.write("rig.toml", R"(rotor = "rotor.toml"
speed = "300 rpm"
conventions = { weight_angles = "against-rotation", rotation = "cw", viewed_from = "the motor" }
keyphase = { mounted = "top", tape = 30, edge = "falling" }
unbalance = [{ position = "230 mm", amount = "15 g mm @ 125" }]
sensor = [{ name = "probe", unit = "mil", position = "230 mm", mounted = "45 R" }])");
  ASSERT_EQ(run_program({"simulate", rig, "--output", folder.path("r.csv")}).err, "");
  const Json read = run_program({"vectors", folder.path("r.csv"), "--edge", "falling", "--json"}).json();
  EXPECT_NEAR(read["channels"][0]["phase_deg"], 140.3, 0.2);
}

TEST(Simulate, BallBearingsRaiseTheResponse) {
  const ScratchFolder folder;
  const auto amplitude = [&](const std::string& rig) {
    run_program({"simulate", rig, "--duration", "1 s", "--force", "--output", folder.path("r.csv")});
    return run_program({"vectors", folder.path("r.csv"), "--json"})
        .json()["channels"][2]["amplitude"]
        .get<double>();
  };
  EXPECT_GT(amplitude("examples/four-disc/rig-ball-bearings.toml"), 1.05 * amplitude(four_disc_example));
}

}  // namespace
}  // namespace heavyspot
