#include <gmock/gmock.h>

#include <complex>

#include "support/made_table.h"

namespace heavyspot {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class ViewCommandsTest : public MadeTableTest {
 protected:
  void make_machine(const Waveform& vibration) {
    make({{"tach", pulses(turns, 0.3, 0.03)}, {"v [mm/s]", vibration + noise(0.2)}}, 1000, 5);
  }

  /// The answer, then each test that does not support it, and the advice.
  std::string diagnosis(std::vector<std::string> words = {}) {
    words.insert(words.begin(), "diagnose");
    const Json json = answer(words);
    std::string text = json["unbalance"];
    for (const Json& sign : json["channels"][0]["evidence"]) {
      if (sign["weight"] != "supports" && sign["weight"] != "unknown")
        text += " " + sign["test"].get<std::string>();
    }
    return text + ". " + json["advice"].dump();
  }

  const Waveform turns = steady_turns(1480);
  const Waveform first = sine(turns, 4, 70);
};

TEST_F(ViewCommandsTest, DiagnoseTellsUnbalanceFromOtherFaults) {
  make_machine(first + sine(turns, 0.6, 0, 2));
  EXPECT_THAT(diagnosis(), StartsWith("likely."));
  EXPECT_THAT(diagnosis({"--critical", "1400 rpm"}), StartsWith("possible resonance."));
  EXPECT_THAT(diagnosis({"--channel", "v", "--keyphase", "none", "--speed", "1500 rpm"}),
              AllOf(StartsWith("possible."), HasSubstr("Record a tach")));
  make_machine(first + sine(turns, 5, 0, 2));
  EXPECT_THAT(diagnosis(), AllOf(StartsWith("unlikely"), HasSubstr("misalignment")));
  make_machine(first + sine(turns, 2, 0, 3) + sine(turns, 2, 0, 4) + sine(turns, 1.5, 0, 0.5));
  EXPECT_THAT(diagnosis(), AllOf(StartsWith("possible harmonics other-tones."), HasSubstr("looseness")));
  make_machine(first + sine(turns, 6, 0, 0.43));
  EXPECT_THAT(diagnosis(), AllOf(StartsWith("unlikely"), HasSubstr("oil whirl")));
  make_machine(sine(turns, 4, 0, 1.012));
  EXPECT_THAT(diagnosis(), AllOf(StartsWith("unlikely phase."), HasSubstr("neighbour")));
  make_machine(noise(3, 2));
  EXPECT_THAT(diagnosis(), StartsWith("unlikely 1x-share"));
}

TEST_F(ViewCommandsTest, DiagnoseWeighsAllThatShakesTheMachineAndNothingElse) {
  make_machine(first + sine(turns, 1.7, 0, 2) + sine(turns, 1.5, 0, 3));
  EXPECT_THAT(diagnosis(), StartsWith("possible harmonics."));
  make_machine(first + sine(turns, 7, 0, 4.05));
  EXPECT_THAT(diagnosis(), StartsWith("possible 1x-share other-tones."));
  const Waveform tach = pulses(turns, 0.3, 0.03);
  make({{"tach", tach}, {"v [mm/s]", first}, {"axial [mm/s]", sine(turns, 20, 0)}}, 1000, 5);
  EXPECT_THAT(diagnosis(), AllOf(StartsWith("possible."), HasSubstr("axial")));
  make({{"tach", tach}, {"v [mm/s]", first}, {"temperature", noise(1)}}, 1000, 5);
  EXPECT_THAT(diagnosis(), StartsWith("likely."));

  const Waveform slow = steady_turns(90);
  make({{"tach", pulses(slow)}, {"a [m/s2]", sine(slow, 0.05, 0)}}, 300, 25);
  EXPECT_NEAR(answer({"diagnose"})["channels"][0]["amplitude_1x"], 50 / (two_pi * 1.5), 0.1);
  make({{"tach", pulses(slow)}, {"v [mm/s]", sine(slow, 1, 0) + sine(slow, 8, 0, 33.3)}}, 300, 25);
  EXPECT_THAT(diagnosis(), StartsWith("unlikely 1x-share"));
}

TEST_F(ViewCommandsTest, DiagnoseFindsAResonanceAtTheTopOfACoastDown) {
  const auto coast_down = [&](double critical_hz) {
    const auto after = [](double t) { return std::max(t - 3, 0.0); };
    const Waveform coasting = [=](double t) { return 25 * t - after(t) * after(t); };
    const Waveform probe = [=](double t) {
      const double r = (25 - 2 * after(t)) / critical_hz;
      return std::real(10 * r * r / std::complex(1 - r * r, 0.08 * r) *
                       std::polar(1.0, two_pi * coasting(t)));
    };
    make({{"tach", pulses(coasting, 0.3, 0.03)}, {"x [um]", probe}}, 1000, 11);
  };
  coast_down(26);
  EXPECT_THAT(diagnosis(), StartsWith("possible resonance."));
  coast_down(50);
  EXPECT_THAT(diagnosis(), StartsWith("likely."));
}

TEST_F(ViewCommandsTest, ASynchronousAverageFadesHalfOrders) {
  make({{"tach", pulses(turns, 0.3, 0.03)}, {"v [mm/s]", first + sine(turns, 2, 0, 0.5)}}, 1000, 12);
  const Json peaks = answer({"spectrum", "--average", "synchronous"})["channels"][0]["peaks"];
  EXPECT_NEAR(peaks[0]["amplitude"], 4, 0.02);
  for (std::size_t k = 1; k < peaks.size(); ++k) EXPECT_LT(peaks[k]["amplitude"], 0.2);
}

TEST_F(ViewCommandsTest, ATableNeverReplacesItsOwnRecording) {
  const ScratchFolder own;
  const std::string path = own.write("a.csv", "time [s],x\n0,1\n1,2\n");
  EXPECT_THAT(run_program({"waveform", path, "--csv", path, "--force"}).err, HasSubstr("named twice"));
  EXPECT_EQ(own.read("a.csv"), "time [s],x\n0,1\n1,2\n");
}

TEST_F(ViewCommandsTest, DiagnoseJudgesAccelerationAsVelocityAndPassesOverANode) {
  make({{"tach", pulses(turns, 0.3, 0.03)},
        {"a [g]", sine(turns, 0.1, 0) + sine(turns, 0.3, 0, 13.3)},
        {"node [g]", sine(turns, 0.01, 0, 2)}},
       2000, 2);
  EXPECT_THAT(diagnosis(), StartsWith("likely."));
}

TEST_F(ViewCommandsTest, GapsThatCutTurnsShortMisleadNoView) {
  make({{"tach", pulses(turns, 0.3, 0.03)}, {"x [um]", sine(turns, 30, 0)}, {"y [um]", sine(turns, 30, 90)}},
       2000, 3, [](double t) { return std::fmod(t, 0.2) > 0.19; });
  EXPECT_THAT(complaint({"diagnose"}), StartsWith("3 error [not-enough-data]: gaps leave"));
  const Json places = answer({"centreline", "--rest", "0, 0"})["places"];
  ASSERT_GT(places.size(), 4);
  for (const Json& place : places) EXPECT_NEAR(place["x"], 0, 0.4);
}

TEST_F(ViewCommandsTest, DiagnoseFindsAResonanceInASweep) {
  const std::string rig = "examples/single-disc/rig.toml";
  ASSERT_EQ(run_program({"simulate", rig, "--output", scratch.path("sweep.csv")}).status, 0);
  for (const auto& [speed, start] : {std::pair{"2700 rpm", "possible resonance."}, {"4400 rpm", "likely."}}) {
    run_program({"simulate", rig, "--speed", speed, "--duration", "1 s", "--output", scratch.path("made.csv"),
                 "--force"});
    EXPECT_THAT(diagnosis({"--sweep", scratch.path("sweep.csv")}), StartsWith(start));
  }
}

TEST_F(ViewCommandsTest, EveryViewGivesTextATableAndAPlotEvenOfSilence) {
  for (const double size : {4, 0}) {
    make({{"tach", pulses(turns, 0.3, 0.03)}, {"x", sine(turns, size, 0)}, {"y", sine(turns, size, 90)}}, 500,
         2);
    for (const std::string view : {"waveform", "spectrum", "waterfall", "orbit", "full-spectrum",
                                   "centreline", "overall", "diagnose"}) {
      const Outcome outcome = run({view, "--recorded-unit", view == "overall" ? "g" : "um", "--csv",
                                   scratch.path("out.csv"), "--force", "--plot", scratch.path("out.svg")});
      ASSERT_EQ(outcome.status, view == "diagnose" && size == 0 ? 3 : 0) << view << outcome.err;
      EXPECT_THAT(outcome.out, testing::Not(testing::ContainsRegex("[ -]nan"))) << view;
      EXPECT_GT(std::ranges::count(scratch.read("out.csv"), '\n'), 3) << view;
    }
  }
}

TEST_F(ViewCommandsTest, AViewSaysWhatItLacks) {
  std::string bare = "x,y\n";
  for (int k = 0; k < 500; ++k) bare += fmt::format("{},{}\n", std::cos(k / 5.0), std::sin(k / 5.0));
  scratch.write("made.csv", bare);
  EXPECT_EQ(answer({"waveform"})["samples"][499], 499);
  EXPECT_NEAR(answer({"orbit"})["farthest"], 1, 0.02);
  EXPECT_THAT(complaint({"spectrum"}), AllOf(StartsWith("2 "), HasSubstr("--rate")));
  const auto timed = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--rate", "500 Hz"});
    return complaint(words);
  };
  EXPECT_THAT(timed({"spectrum", "--orders"}),
              StartsWith("3 error [no-keyphase]: orders need --speed or a key-phase"));
  EXPECT_EQ(timed({"spectrum", "--orders", "--speed", "955 rpm"}), "0 ");
  EXPECT_THAT(timed({"diagnose"}), StartsWith("3 error [no-keyphase]"));
  EXPECT_THAT(timed({"waterfall", "--against", "speed"}), StartsWith("3 error [no-keyphase]"));
  EXPECT_THAT(timed({"overall"}), AllOf(StartsWith("2 error [missing-unit]"), HasSubstr("--sensitivity")));
  EXPECT_THAT(timed({"spectrum", "--unit", "mm/s"}), StartsWith("2 error [missing-unit]"));
  EXPECT_THAT(timed({"spectrum", "--top", "300 Hz"}), StartsWith("3 error [out-of-range]"));
  EXPECT_THAT(timed({"waveform", "--recorded-unit", "g", "--unit", "mm/s"}), HasSubstr("only a spectrum"));
  EXPECT_THAT(timed({"centreline", "--recorded-unit", "g"}), HasSubstr("proximity probes"));
  EXPECT_THAT(timed({"orbit", "--angles", "0, 175"}), HasSubstr("within 20°"));
  EXPECT_THAT(timed({"orbit", "--mounted", "top, 90 L"}), StartsWith("2 error [missing-convention]"));
}

}  // namespace
}  // namespace heavyspot
