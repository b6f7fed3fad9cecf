#include "core/text.h"
#include "signal/calibration.h"
#include "signal/time_stamps.h"
#include "signal/tracking/vector_survey.h"
#include "support/made_signals.h"
#include "support/phasor_matchers.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

const Waveform at_1460 = steady_turns(1460);

VectorSurvey survey_of(const Waveform& turns, const Waveform& vibration, double seconds = 3,
                       double rate_hz = 5000, std::size_t block = 1000) {
  Recording recording = sampled({pulses(turns, 0.4, 40 / rate_hz), vibration}, rate_hz, seconds, block);
  return survey_vectors(recording, {.channels{1}});
}

Phasor lagged(double amplitude, double lag_deg) { return from_meter(amplitude, lag_deg, Sense::lag); }

TEST(Tracking, OffsetAndOtherOrdersDoNotLeakIn) {
  const Waveform vibration =
      sine(at_1460, 52, 71) + sine(at_1460, 200, 10, 2) + sine(at_1460, 100, 0, 3) + sine(at_1460, 1e4, 0, 0);
  for (const double rate_hz : {1000, 51200}) {
    const VectorSurvey survey = survey_of(at_1460, vibration, 2, rate_hz, 777);
    EXPECT_THAT(survey.vectors[0].first, IsNearPhasor(lagged(52, 71), 0.03));
    EXPECT_THAT(survey.vectors[0].second, IsNearPhasor(lagged(200, 10), 0.5));
    EXPECT_NEAR(survey.vectors[0].rms, std::sqrt((52 * 52 + 200 * 200 + 100 * 100) / 2.0), 0.5);
    EXPECT_NEAR(survey.vectors[0].mean, 1e4, 0.2);
    EXPECT_NEAR(rpm(survey.steady.speed), 1460, 0.05);
  }
}

TEST(Tracking, HoldsPhaseThroughAFastSweep) {
  const Waveform turns = [](double t) { return 0.2 + 4 * t + 8 * t * t; };
  Recording recording = sampled({pulses(turns), sine(turns, 10, 200)}, 10000, 3);
  const Track track = track_orders(recording, {.channels{1}});
  ASSERT_GT(track.turns.size(), 78);
  for (const Turn& turn : track.turns) {
    EXPECT_THAT(turn.channels[0].first, IsNearPhasor(lagged(10, 200), 0.02));
    EXPECT_NEAR(turn.speed.si, two_pi * (4 + 16 * turn.time_s), 0.05);
  }
  EXPECT_FALSE(find_steady_part(track).is_held);
}

TEST(Tracking, ScatterMatchesTheClosedFormForWhiteNoise) {
  double squares = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    squares +=
        std::pow(*survey_of(at_1460, sine(at_1460, 1, 0) + noise(2, seed), 3, 2000).vectors[0].scatter, 2) /
        10;
  }
  EXPECT_NEAR(std::sqrt(squares), 2 * std::sqrt(2.0 / 6000), 0.006);  // σ √(2/N) = 0.037
}

TEST(Tracking, UsesTheSteadyPartOfARecordWithAStartAndAStop) {
  // Up for 5 s, steady at 25 turns a second for 2 s, then down.
  const auto speed = [](double t) { return std::min({5 * t, 25.0, 25 - 5 * (t - 7)}); };
  const Waveform turns = [](double t) {
    return t < 5 ? 2.5 * t * t : 62.5 + 25 * (t - 5) - 2.5 * std::pow(std::max(t - 7, 0.0), 2);
  };
  const VectorSurvey survey = survey_of(
      turns, [&](double t) { return sine(turns, std::pow(speed(t), 2), 4 * speed(t))(t); }, 11);
  EXPECT_NEAR(rpm(survey.steady.speed), 1500, 0.5);
  EXPECT_THAT(survey.vectors[0].first, IsNearPhasor(lagged(625, 100), 1));
  EXPECT_EQ(all_of(survey.warnings), "");
}

TEST(Tracking, OfTwoHeldSpeedsTheFasterOrTheOneAskedFor) {
  const Waveform turns = [](double t) { return t < 10 ? 5 * t : 50 + 25 * (t - 10); };
  Recording recording = sampled({pulses(turns), sine(turns, 1, 0)}, 4000, 11.5);
  const Track track = track_orders(recording, {.channels{1}});
  EXPECT_NEAR(rpm(find_steady_part(track).speed), 1500, 0.5);
  EXPECT_NEAR(rpm(find_steady_part(track, from_rpm(290)).speed), 300, 0.5);
  EXPECT_THAT(refusal([&] { return find_steady_part(track, from_rpm(3000)); }),
              HasSubstr("3 speed-mismatch"));
}

TEST(Tracking, MeasuresChangeWithSpeedOnlyWhereThereIsSome) {
  const Waveform turns = [](double t) { return 25 * t + 0.05 * std::sin(3 * t); };
  const auto slope = [&](double per_rad_s) {
    const Waveform vibration = [&](double t) {
      return sine(turns, 10 + per_rad_s * two_pi * 0.15 * std::cos(3 * t), 0)(t);
    };
    Recording recording = sampled({pulses(turns), vibration + noise(0.5)}, 5000, 5);
    return change_with_speed(track_orders(recording, {.channels{1}}), from_rpm(1500), 0);
  };
  EXPECT_THAT(slope(2).value_or(0), IsNearPhasor(2.0, 0.1));
  EXPECT_EQ(slope(0), std::nullopt);
}

TEST(Tracking, WarnsOfWhatSpoilsAReading) {
  const auto warnings = [](const Waveform& vibration) {
    return all_of(survey_of(at_1460, vibration).warnings);
  };
  const Waveform clean = sine(at_1460, 1, 0) + noise(0.02);
  EXPECT_EQ(warnings(clean), "");
  EXPECT_EQ(warnings(sine(at_1460, 1, 0)), "");
  EXPECT_EQ(warnings([](double t) { return std::round(sine(at_1460, 6.45, 0)(t)); }),
            "");  // Coarse, not clipped
  EXPECT_THAT(warnings([&](double t) { return std::min(clean(t), 0.85); }), HasSubstr("clipping"));
  EXPECT_THAT(warnings([&](double t) { return std::max(clean(t), -0.85); }), HasSubstr("clipping"));
  EXPECT_THAT(warnings(clean + sine(steady_turns(1490), 0.7, 0)), HasSubstr("phase-wanders"));
  EXPECT_THAT(warnings(clean + sine(at_1460, 5, 0, 7)), HasSubstr("small-1x: 1X is only 20 %"));
  EXPECT_THAT(warnings(clean + sine(at_1460, 1, 0, 2)), HasSubstr("strong-2x"));
  EXPECT_THAT(warnings(noise(0)), HasSubstr("dead-channel"));
}

TEST(Tracking, BelievesUnevenTimesAndSkipsGaps) {
  std::mt19937 random(3);
  std::vector<double> stamps{0};
  while (stamps.back() < 4) {
    stamps.push_back(stamps.back() + std::uniform_real_distribution(2e-4, 6e-4)(random) +
                     (stamps.size() == 5000 ? 0.03 : 0));
  }
  TimeBase base;
  base.add(stamps);
  EXPECT_THAT(all_of(base.warnings()), HasSubstr("samples are missing in 1 place"));
  auto block = std::make_shared<Block>(2, stamps.size());
  block->times_s = base.times_s(0, stamps.size(), stamps, -1);
  std::ranges::transform(stamps, block->channel(0).begin(), pulses(at_1460, 0.3, 0.02));
  std::ranges::transform(stamps, block->channel(1).begin(), sine(at_1460, 10, 40) + sine(at_1460, 50, 0, 0));
  Recording recording({.channels{{"tach"}, {"x"}}, .rate_hz = base.rate_hz()}, {block});
  for (const Turn& turn : track_orders(recording, {.channels{1}}).turns) {
    EXPECT_THAT(turn.channels[0].first, IsNearPhasor(lagged(10, 40), 0.06));
  }
}

TEST(TimeStamps, RoundedJitteredOrBunchedOnesStandForEvenSampling) {
  const std::vector<Waveform> stampers{[](double t) { return std::round(t * 1000) / 1000; },
                                       [](double t) { return std::stod(significant(t, 4)); },
                                       [](double t) { return std::floor(t); },
                                       [](double t) { return std::ceil(t * 50) / 50 + t * 1e-6; },
                                       Waveform([](double t) { return 1.7e9 + t; }) + noise(4e-4)};
  for (const Waveform& stamp : stampers) {
    std::vector<double> stamps(2560 * 30);
    for (std::size_t i = 0; i < stamps.size(); ++i) stamps[i] = stamp(i / 2560.0);
    TimeBase base;
    base.add(stamps);
    EXPECT_NEAR(base.rate_hz().value_or(0), 2560, 3);
    EXPECT_TRUE(base.is_even());
  }
  EXPECT_THAT(refusal([] {
                return TimeBase().add(std::vector<double>{0, 1, 2, 3, 4, 5, 0, 1});
              }),
              HasSubstr("backwards at data row 7"));
}

TEST(Calibration, UndoesWhatTheInputDidToTheSignal) {
  const Waveform turns = steady_turns(1500);
  const Waveform late = [&](double t) { return sine(turns, 3, 50)(t - 0.002); };
  const VectorSurvey survey = survey_of(turns, ac_coupled(late, 10), 8);
  EXPECT_NEAR(to_meter(survey.vectors[0].first, Sense::lag).angle_deg, 50 + 18 - 21.8, 0.1);
  const Calibration chain{.unit = parse_sensor_unit("V"), .gain = 2, .delay_s = 0.002, .highpass_hz = 10};
  EXPECT_THAT(survey.vectors[0].first * calibration_factor(chain, Dimension::voltage, survey.steady.speed),
              IsNearPhasor(lagged(6, 50), 0.01));
}

// The trade's rules at 1800 r/min: in/s = 3687 g / rpm, and mil pp = 19,100 in/s / rpm.
TEST(Calibration, IntegratesAsTheTradesFormulasDo) {
  const Calibration in_g{.unit = parse_sensor_unit("g")};
  const Polar velocity = to_meter(calibration_factor(in_g, Dimension::velocity, from_rpm(1800)), Sense::lag,
                                  {parse_sensor_unit("in/s")});
  EXPECT_NEAR(velocity.size, 3687.0 / 1800, 1e-3);
  EXPECT_NEAR(velocity.angle_deg, 90, 1e-9);
  const Polar travel = to_meter(calibration_factor(in_g, Dimension::length, from_rpm(1800)), Sense::lag,
                                {parse_sensor_unit("mil"), Detector::peak_to_peak});
  EXPECT_NEAR(travel.size, 19100 * velocity.size / 1800, 5e-3);
  EXPECT_NEAR(travel.angle_deg, 180, 1e-9);
}

}  // namespace
}  // namespace heavyspot
