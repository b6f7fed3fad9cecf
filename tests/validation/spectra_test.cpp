#include <gmock/gmock.h>

#include <fstream>

#include "support/made_table.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;
using SpectraTest = MadeTableTest;

const Waveform in_hz = [](double t) { return t; };
const Waveform rising_turns = [](double t) { return 10 * t + 2.5 * t * t + 0.3; };

void expect_scipys_lines(const Json& ours, const Json& theirs) {
  ASSERT_EQ(ours.size(), theirs.size());
  // SciPy's first and last lines are not sines, and it does not scale them as sines.
  for (std::size_t k = 0; k < ours.size(); ++k) {
    const double as_sine = k == 0 || k + 1 == ours.size() ? std::sqrt(0.5) : 1;
    ASSERT_NEAR(ours[k], theirs[k].get<double>() * as_sine, 2e-6) << k;
  }
}

void expect_peak(const Json& peak, const char* axis, double at, double amplitude, double share = 2e-3) {
  EXPECT_NEAR(peak.at(axis), at, 1e-3 * at);
  EXPECT_NEAR(peak.at("amplitude"), amplitude, share * amplitude);
}

TEST_F(SpectraTest, AgreeWithSciPysWelchAndSpectrogram) {
  const Json scipy = Json::parse(std::ifstream("tests/validation/scipy/spectra.json"));
  make({{"x",
         [](double t) {
           const long k = std::lround(1000 * t);
           return 3 + 2 * std::cos(0.41 * k) + std::cos(0.0007 * k * k) + (k * k * 7919 % 1009) / 1009.0;
         }}},
       1000, 1.5);
  for (const auto& [window, lines] : scipy["rms"].items()) {
    SCOPED_TRACE(window);
    const Json ours =
        answer({"spectrum", "--lines", "60", "--overlap", "75", "--amplitude", "rms", "--window", window});
    expect_scipys_lines(ours["channels"][0]["amplitudes"], lines);
  }
  const Json rows = answer(
      {"waterfall", "--lines", "60", "--overlap", "0", "--amplitude", "rms"})["channels"][0]["amplitudes"];
  ASSERT_EQ(rows.size(), scipy["rows"].size());
  for (std::size_t r = 0; r < rows.size(); ++r) expect_scipys_lines(rows[r], scipy["rows"][r]);
}

TEST_F(SpectraTest, ReadATonesOwnAmplitudeBetweenLinesThroughEveryWindow) {
  make({{"x [um]", sine(in_hz, 3, 10, 60.2) + sine(in_hz, 1, 50, 171.65)}}, 1000, 4);
  for (const char* window : {"hann", "flat-top", "hamming", "blackman-harris", "rectangular"}) {
    SCOPED_TRACE(window);
    const Json x = answer({"spectrum", "--window", window})["channels"][0];
    expect_peak(x["peaks"][0], "frequency_hz", 60.2, 3, 0.01);
    expect_peak(x["peaks"][1], "frequency_hz", 171.65, 1, 0.02);
    EXPECT_NEAR(x["rms"], std::sqrt(5.0), 0.01);
  }
}

TEST_F(SpectraTest, CalibrateIntegrateAndDetect) {
  make({{"a [mV]", sine(in_hz, 20, 0, 24.8) + [](double) { return 900; }}}, 1000, 4);
  const double m_s2 = 0.2 * standard_gravity;
  const double omega = two_pi * 24.8;
  const auto first = [&](const char* unit, const char* detector) {
    return answer({"spectrum", "--sensitivity", "100 mV/g", "--unit", unit, "--amplitude",
                   detector})["channels"][0]["peaks"][0];
  };
  expect_peak(first("g", "peak"), "frequency_hz", 24.8, 0.2);
  expect_peak(first("mm/s", "rms"), "frequency_hz", 24.8, 1e3 * m_s2 / omega / std::sqrt(2));
  expect_peak(first("mil", "pp"), "frequency_hz", 24.8, 2 * m_s2 / omega / omega / 25.4e-6);
}

TEST_F(SpectraTest, OrdersStaySharpThroughARunUpAndNothingFolds) {
  make({{"tach", pulses(rising_turns, 0.3, 0.03)},
        {"x", sine(rising_turns, 4, 30) + sine(rising_turns, 1, 0, 2.5) + sine(rising_turns, 5, 0, 12.5)}},
       2000, 8);
  const Json peaks = answer({"spectrum", "--orders", "--top", "6X"})["channels"][0]["peaks"];
  ASSERT_EQ(peaks.size(), 2);  // 12.5X would fold to 3.5X.
  expect_peak(peaks[0], "order", 1, 4);
  expect_peak(peaks[1], "order", 2.5, 1, 5e-3);
  EXPECT_THAT(complaint({"spectrum"}), HasSubstr("[speed-not-steady]"));

  const Json cascade = answer({"waterfall", "--window", "flat-top", "--lines", "250"});
  EXPECT_EQ(cascade["against"], "speed");
  for (std::size_t r = 0; r < cascade["speeds_rpm"].size(); ++r) {
    const double hz = cascade["speeds_rpm"][r].get<double>() / 60;
    EXPECT_NEAR(hz, 10 + 5 * cascade["times_s"][r].get<double>(), 0.1);
    EXPECT_NEAR(cascade["channels"][0]["amplitudes"][r][std::lround(hz / cascade["step"].get<double>())], 4,
                0.15)
        << hz;
  }
}

TEST_F(SpectraTest, SynchronousAveragingKeepsOnlyTheShaftsOrders) {
  const Waveform turns = steady_turns(1500);
  make({{"tach", pulses(turns, 0.3, 0.03)}, {"x", sine(turns, 1, 30) + sine(turns, 5, 0, 3.37)}}, 1000, 10);
  expect_peak(answer({"spectrum", "--orders"})["channels"][0]["peaks"][0], "order", 3.37, 5);
  const Json synchronous = answer({"spectrum", "--average", "synchronous", "--top", "8", "--lines", "64"});
  expect_peak(synchronous["channels"][0]["peaks"][0], "order", 1, 1);
  EXPECT_LT(synchronous["channels"][0]["amplitudes"][27], 0.2);
}

TEST_F(SpectraTest, PeakHoldKeepsABurstThatTheMeanThinsOut) {
  make({{"x", [](double t) { return t >= 2 && t < 3 ? 4 * std::cos(two_pi * 50 * t) : 0; }}}, 400, 4);
  const auto at_50_hz = [&](const char* average) {
    return answer({"spectrum", "--lines", "200", "--overlap", "0", "--average",
                   average})["channels"][0]["amplitudes"][50];
  };
  EXPECT_NEAR(at_50_hz("peak"), 4, 1e-4);
  EXPECT_NEAR(at_50_hz("rms"), 2, 1e-4);
}

TEST_F(SpectraTest, NoSegmentSpansAGap) {
  make({{"x", sine(in_hz, 2, 0, 333.3)}}, 1000, 4, [](double t) { return std::fmod(t, 1.4) > 1.2345; });
  const Json spectrum = answer({"spectrum"});
  EXPECT_EQ(spectrum["averages"], 3);
  expect_peak(spectrum["channels"][0]["peaks"][0], "frequency_hz", 333.3, 2);
  EXPECT_THAT(complaint({"spectrum", "--lines", "1000"}),
              HasSubstr("3 error [not-enough-data]: 1000 lines do not fit"));
}

TEST_F(SpectraTest, AStartAndAStopAreLeftOutOfASteadyRun) {
  const Waveform turns = [](double t) { return t < 2 ? 6.25 * t * t : 25 * (t - 1); };
  make({{"tach", pulses(turns, 0.3, 0.03)}, {"x", sine(turns, 2, 0)}}, 1000, 7);
  const Json spectrum = answer({"spectrum"});
  EXPECT_GT(spectrum["from_s"], 1.8);
  expect_peak(spectrum["channels"][0]["peaks"][0], "order", 1, 2);
}

}  // namespace
}  // namespace heavyspot
