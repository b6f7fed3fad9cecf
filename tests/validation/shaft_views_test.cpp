#include <gmock/gmock.h>

#include "core/conventions.h"
#include "core/statistics.h"
#include "support/made_table.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using ShaftViewsTest = MadeTableTest;

/// What a probe at `angle_deg`, with rotation, reads of a path x + iy.
Waveform probe_of(const std::function<Phasor(double)>& path, double angle_deg) {
  return [=](double t) { return (path(t) * std::polar(1.0, -radians(angle_deg))).real(); };
}

TEST_F(ShaftViewsTest, AKnownWhirlComesBackWhereverTheProbesAre) {
  const Waveform turns = steady_turns(1500);
  const auto path = [&](double t) {
    const double angle = two_pi * turns(t);
    return Phasor(40, -70) + std::polar(30.0, angle + 0.9) + std::polar(10.0, -angle + 0.3) +
           std::polar(5.0, 0.45 * angle);
  };
  const std::vector<std::pair<std::array<double, 2>, std::vector<std::string>>> mountings{
      {{0, 90}, {}},
      {{200, 130}, {"--angles", "200, 130"}},
      {{45, 135}, {"--mounted", "45 R, 45 L", "--rotation", "ccw"}},
      {{135, 45}, {"--mounted", "45 R, 45 L", "--rotation", "cw"}}};
  for (auto [angles, words] : mountings) {
    SCOPED_TRACE(angles[0]);
    make({{"tach", pulses(turns, 0.3, 0.03)},
          {"x [um]", probe_of(path, angles[0])},
          {"y [um]", probe_of(path, angles[1])}},
         1000, 4);
    words.insert(words.begin(), "orbit");
    const Json orbit = answer(words);
    EXPECT_EQ(orbit["warnings"].size(), words.size() == 1 ? 1 : 0);
    EXPECT_NEAR(orbit["first_order"]["major_pp"], 80, 0.2);
    EXPECT_NEAR(orbit["first_order"]["minor_pp"], 40, 0.2);
    EXPECT_NEAR(orbit["first_order"]["tilt_deg"], degrees(0.6), 0.2);
    EXPECT_EQ(orbit["first_order"]["whirl"], "forward");
    ASSERT_EQ(orbit["marks"].size(), 8);
    const Json at_mark = orbit["path"][orbit["marks"][3].get<int>()];
    EXPECT_NEAR(std::abs(Phasor(at_mark[0], at_mark[1]) - std::polar(30.0, 0.9) - std::polar(10.0, 0.3)), 5,
                0.6);

    words[0] = "full-spectrum";
    const Json full = answer(words);
    EXPECT_NEAR(full["forward"]["peaks"][0]["amplitude"], 30, 0.05);
    EXPECT_NEAR(full["forward"]["peaks"][1]["amplitude"], 5, 0.05);
    EXPECT_NEAR(full["forward"]["peaks"][1]["order"], 0.45, 1e-3);
    ASSERT_EQ(full["backward"]["peaks"].size(), 1);
    EXPECT_NEAR(full["backward"]["peaks"][0]["amplitude"], 10, 0.05);
  }
}

TEST_F(ShaftViewsTest, TheCentrelineClimbsFromRestUnderAnOrbit) {
  const Waveform turns = [](double t) {
    return 0.6 + (t < 2 ? 0 : t < 7 ? 5 * square(t - 2) : 50 * (t - 4.5));
  };
  const auto path = [&](double t) {
    const double share = std::clamp((t - 2) / 5, 0.0, 1.0);
    return share * Phasor(30, 60) + std::polar(25 * share * share, two_pi * turns(t));
  };
  const auto in_volts = [](const Waveform& um) -> Waveform {
    return [=](double t) { return -9 + 0.008 * um(t); };
  };
  make({{"tach", pulses(turns, 0.3, 0.03)},
        {"x [V]", in_volts(probe_of(path, 0))},
        {"y [V]", in_volts(probe_of(path, 90))}},
       2000, 8);
  for (std::vector<std::string> words : {std::vector<std::string>{}, {"--rest", "-9, -9"}}) {
    words.insert(words.begin(),
                 {"centreline", "--sensitivity", "8 V/mm", "--unit", "um", "--clearance", "200 um"});
    const Json line = answer(words);
    const Json running = line["places"][line["running"].get<int>()];
    EXPECT_NEAR(running["x"], 30, 0.5);
    EXPECT_NEAR(running["y"], 60, 0.5);
    EXPECT_NEAR(running["eccentricity"], 0.5, 0.01);
    EXPECT_NEAR(running["attitude_deg"], degrees(std::atan2(3, 4)), 0.7);
  }
}

TEST_F(ShaftViewsTest, ASteadyRunDoesNotShowWhereTheShaftRests) {
  const Waveform turns = steady_turns(1500);
  make({{"tach", pulses(turns, 0.3, 0.03)}, {"x [um]", sine(turns, 9, 0)}, {"y [um]", sine(turns, 9, 90)}},
       1000, 2);
  EXPECT_THAT(complaint({"centreline", "--clearance", "0.2 mm"}), HasSubstr("3 error [rest-unknown]"));
  for (const Json line = answer({"centreline"}); const Json& place : line["places"])
    EXPECT_NEAR(place["x"], 0, 0.2);
}

TEST_F(ShaftViewsTest, OverallVelocityAndWaveformLevelsAreThoseOfTheSines) {
  const Waveform turns = steady_turns(3000);
  const double g_per_mm_s = 1e-3 * two_pi * 50 / standard_gravity;
  make({{"a [g]",
         sine(turns, 4 * g_per_mm_s, 0) + sine(turns, 3 * 4 * g_per_mm_s, 0, 4) + [](double) { return 1; }},
        {"v [in/s]", sine(turns, 0.1, 0) + [](double) { return 2; }}},
       4000, 2);
  const Json overall = answer({"overall", "--power", "55 kW", "--support", "rigid"});
  EXPECT_NEAR(overall["channels"][0]["rms_mm_s"], 5 / std::sqrt(2), 0.02);
  EXPECT_EQ(overall["channels"][0]["zone"], "C");
  EXPECT_NEAR(overall["channels"][1]["trend_mm_s"][1], 2.54 / std::sqrt(2), 0.01);
  EXPECT_EQ(overall["channels"][1]["zone"], "B");
  EXPECT_TRUE(
      answer({"overall", "--power", "55 kW", "--support", "rigid", "--high", "100 Hz"})["channels"][0]["zone"]
          .is_null());

  const Json v = answer({"waveform", "--channel", "v", "--unit", "mm/s", "--points", "70"})["channels"][0];
  EXPECT_NEAR(v["mean"], 50.8, 1e-3);
  EXPECT_NEAR(v["rms"], 2.54 / std::sqrt(2), 1e-3);
  EXPECT_NEAR(v["crest_factor"], std::sqrt(2), 2e-3);
  EXPECT_NEAR(v["max"][30], 50.8 + 2.54, 5e-3);
}

}  // namespace
}  // namespace heavyspot
