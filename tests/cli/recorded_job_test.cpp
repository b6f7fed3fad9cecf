#include "core/conventions.h"
#include "core/text.h"
#include "support/job_text.h"
#include "support/made_signals.h"
#include "support/phasor_matchers.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const Waveform shaft = steady_turns(1500);

/// Recordings of a machine that reads 100 @ 0 as found and 50 @ 0 with 5 g at 90°.
class RecordedJob : public testing::Test {
 protected:
  RecordedJob() {
    save("0.csv", {pulses(shaft), sine(shaft, 100, 0)});
    save("1.csv", {pulses(shaft), sine(shaft, 50, 0)});
  }

  void save(const std::string& name, std::vector<Waveform> channels, const std::string& headings = "tach,x",
            double seconds = 1) {
    folder_.write(name, csv_of(sampled(std::move(channels), 2500, seconds), headings));
  }

  Outcome balance(const std::string& sensor = "unit = 'um'", const std::string& more = "") {
    return balance_text(folder_, lag_against + "[[sensor]]\nname = 'x'\n" + sensor +
                                     "\n[[plane]]\nname = 'A'\n" + more + run_table("recording = '0.csv'") +
                                     run_table("weights.A = '5 g @ 90'\nrecording = '1.csv'"));
  }

  static Phasor first_reading(const Outcome& outcome) {
    const Json reading = outcome.json()["readings"][0];
    return at_degrees(reading["amplitude"], reading["phase_deg"]);
  }

  ScratchFolder folder_;
  const Phasor right_weight_ = at_degrees(10, 90);
};

TEST_F(RecordedJob, AnInvertedTachStillGivesTheSamePhysicalEdge) {
  save("1.csv", {ac_coupled([](double t) { return -pulses(shaft)(t); }, 10), sine(shaft, 50, 0)});
  const Outcome outcome = balance();
  EXPECT_THAT(correction_of(outcome), IsNearPhasor(right_weight_, 0.1));
  EXPECT_THAT(outcome.err, HasSubstr("keyphase-inverted"));
}

TEST_F(RecordedJob, OneSensorCanBeMovedFromBearingToBearing) {
  const Waveform later = [](double t) { return 24.9 * t + 0.8; };
  save("0b.csv", {sine(later, 40, 200), pulses(later)}, "left,right");
  save("1b.csv", {sine(shaft, 20, 200), pulses(shaft)}, "left,right");
  const Outcome outcome =
      balance_text(folder_, lag_against +
                                "[[sensor]]\nname = 'inboard'\nunit = 'um'\n[[sensor]]\nname = "
                                "'outboard'\nunit = 'um'\n[[plane]]\nname = 'A'\n" +
                                run_table("recordings = { inboard = '0.csv', outboard = '0b.csv' }") +
                                run_table("weights.A = '5 g @ 90'\nrecordings = ['1.csv', '1b.csv']"));
  EXPECT_THAT(correction_of(outcome), IsNearPhasor(right_weight_, 0.02));
  EXPECT_NEAR(outcome.json()["readings"][1]["phase_deg"], 200, 0.1);
  EXPECT_NEAR(outcome.json()["readings"][1]["rpm"], 1494, 0.1);
}

TEST_F(RecordedJob, TheInputChainIsUndone) {
  EXPECT_THAT(first_reading(balance("unit = 'um'\ngain = -2\noffset = 7")),
              IsNearPhasor(at_degrees(200, 180), 0.3));
  EXPECT_THAT(first_reading(balance("unit = 'um'\ndelay = '1 ms'")), IsNearPhasor(at_degrees(100, -9), 0.2));
  EXPECT_THAT(first_reading(balance("unit = 'um'\nhighpass = '10 Hz'")),
              IsNearPhasor(at_degrees(107.70, 21.8), 0.2));
  EXPECT_THAT(first_reading(balance("unit = 'mm/s'\nrecorded_unit = 'm/s2'\namplitude = 'rms'")),
              IsNearPhasor(at_degrees(450.16, 90), 0.8));
  EXPECT_THAT(first_reading(balance("unit = 'mil'\nsensitivity = '200 mV/mil'")), IsNearPhasor(500.0, 0.8));
}

TEST_F(RecordedJob, RunsSavedInOtherUnitsAreConvertedOrRefused) {
  save("0.csv", {pulses(shaft), sine(shaft, 100, 0)}, "tach,x [µm]");
  save("1.csv", {pulses(shaft), sine(shaft, 0.05, 0)}, "tach,x [mm]");
  EXPECT_THAT(correction_of(balance()), IsNearPhasor(right_weight_, 0.02));
  EXPECT_THAT(balance("unit = 'um'\ngain = 2").err, HasSubstr("save every run in one unit"));
  save("1.csv", {pulses(shaft), sine(shaft, 0.4, 0)}, "tach,x [V]");
  EXPECT_THAT(balance().err, HasSubstr("save every run in one unit"));
}

TEST_F(RecordedJob, ATrialLostInTheScatterIsRefused) {
  save("1.csv", {pulses(shaft), sine(shaft, 80, 0) + noise(400)});
  EXPECT_THAT(balance().err, HasSubstr("error [weak-trial]"));
}

TEST_F(RecordedJob, ASmallDifferenceInSpeedIsRefusedAtACritical) {
  // One mode at 1500 r/min with 1 % damping, and a speed that hunts by 0.4 %.
  const auto save_at = [&](const std::string& name, double turns_a_second, double size) {
    const Waveform turns = [=](double t) { return turns_a_second * t + 0.05 * std::sin(2 * t); };
    const Waveform motion = [=](double t) {
      const double ratio = (turns_a_second + 0.1 * std::cos(2 * t)) / 25;
      return (size * std::polar(1.0, two_pi * turns(t)) / Phasor(1 - ratio * ratio, 0.02 * ratio)).real();
    };
    save(name, {pulses(turns), motion}, "tach,x", 3);
  };
  save_at("0.csv", 25, 2);
  save_at("1.csv", 25.3, 1.5);
  EXPECT_THAT(balance().err, HasSubstr("error [speed-mismatch]: the trial in plane 'A'"));
  save_at("1.csv", 25, 1);
  EXPECT_THAT(correction_of(balance()), IsNearPhasor(right_weight_, 0.1));
}

TEST_F(RecordedJob, NoWeightComesFromADeadCable) {
  save("1.csv", {noise(0.01), sine(shaft, 50, 0)});
  EXPECT_THAT(balance().err, HasSubstr("error [no-keyphase]: run 'run 2'"));
  save("1.csv", {pulses(shaft), noise(0)});
  EXPECT_EQ(balance().status, 3);
}

TEST_F(RecordedJob, ASensorThatWasUnpluggedForARunOrPartOfOneIsNamed) {
  save("0.csv", {pulses(shaft), sine(shaft, 100, 0) + noise(10)});
  save("1.csv", {pulses(shaft), noise(0.1)});
  EXPECT_THAT(balance().err, HasSubstr("error [dead-channel]: run 'run 2': sensor 'x' gives only noise"));
  save("1.csv",
       {pulses(shaft), Waveform([](double t) { return t < 0.6 ? sine(shaft, 50, 0)(t) : 0; }) + noise(0.1)});
  EXPECT_THAT(balance().err, HasSubstr("'x' falls silent"));
  save("1.csv", {pulses(shaft), noise(10)});  // The trial balanced it.
  EXPECT_THAT(correction_of(balance()), IsNearPhasor(at_degrees(5, 90), 0.1));
  EXPECT_THAT(balance().err, HasSubstr("small-1x"));
}

TEST_F(RecordedJob, LikePulsesGiveNoZeroToBalanceFrom) {
  save("0.csv", {pulses([](double t) { return 3 * shaft(t); }, 0.3, 0.03), sine(shaft, 100, 0)});
  EXPECT_THAT(balance("unit = 'um'", "[keyphase]\npulses_per_turn = 3\n").err,
              HasSubstr("error [no-keyphase]"));
  const Outcome vectors = run_program({"vectors", folder_.path("0.csv"), "--pulses-per-turn", "3", "--json"});
  EXPECT_NEAR(vectors.json()["rpm"], 1500, 0.1);
  EXPECT_NEAR(vectors.json()["channels"][0]["amplitude"], 100, 0.1);
}

TEST_F(RecordedJob, ANewJobWorksOnceItsBlanksAreFilledAndNotBefore) {
  save("0.csv", {pulses(shaft), sine(shaft, 100, 0)}, R"(trigger,"=a ""b"" [um]")");
  save("1.csv", {pulses(shaft), sine(shaft, 50, 0)}, R"(trigger,"=a ""b"" [um]")");
  const std::vector<std::string> call{"new", folder_.path("0.csv"), folder_.path("1.csv"), "--output",
                                      folder_.path("new.toml")};
  ASSERT_EQ(run_program(call).status, 0);
  EXPECT_THAT(run_program(call).err, HasSubstr("it exists"));
  const std::string blank = folder_.read("new.toml");
  EXPECT_EQ(balance_text(folder_, blank).status, 2);
  const std::string filled =
      replace_all(replace_all(blank, "= \"?\"", "= 'against-rotation'"), "? g @ ?", "5 g @ 90");
  EXPECT_THAT(correction_of(balance_text(folder_, filled)), IsNearPhasor(right_weight_, 0.02));

  ASSERT_EQ(run_program({"vectors", folder_.path("0.csv"), "--csv", folder_.path("trend.csv")}).status, 0);
  EXPECT_THAT(folder_.read("trend.csv"), HasSubstr(R"(,"'=a ""b"" amplitude)"));
}

TEST_F(RecordedJob, PlotsComeInEachFormat) {
  for (const auto& [name, magic] : {std::pair{"p.svg", "<svg"}, {"p.PNG", "PNG"}, {"p.pdf", "%PDF"}}) {
    ASSERT_EQ(run_program({"vectors", folder_.path("0.csv"), "--plot", folder_.path(name)}).status, 0);
    EXPECT_THAT(folder_.read(name).substr(0, 100), HasSubstr(magic));
  }
  EXPECT_THAT(run_program({"vectors", folder_.path("0.csv"), "--plot", folder_.path("0.csv")}).err,
              HasSubstr("end the name in .svg"));
}

TEST(CommandLine, ASlipSuggestsTheNearestWord) {
  EXPECT_THAT(run_program({"balnce", "job.toml"}).err, HasSubstr("did you mean 'balance'?"));
  EXPECT_THAT(run_program({"vectors", "a.csv", "--keyfase", "1"}).err,
              HasSubstr("did you mean '--keyphase'?"));
  EXPECT_EQ(run_program({"vectors", "--json"}).json()["error"]["code"], "bad-arguments");
  EXPECT_THAT(run_program({"vectors", "--help"}).out, HasSubstr("Example:"));
}

TEST(Inspect, ListsChannelsWithoutTheTimeColumn) {
  const ScratchFolder folder;
  const Json found =
      run_program({"inspect", folder.write("a.csv", "t [ms],x\n0,1\n2,5\n4,3\n"), "--json"}).json();
  EXPECT_EQ(
      found["channels"],
      Json::parse(
          R"([{"name": "x", "group": "", "unit": "", "samples": 3, "rate_hz": 500, "mean": 3, "min": 1, "max": 5}])"));
}

}  // namespace
}  // namespace heavyspot
