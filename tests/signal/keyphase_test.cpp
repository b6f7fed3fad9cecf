#include "signal/keyphase/keyphase.h"

#include <gmock/gmock.h>

#include "signal/keyphase/find_channel.h"
#include "signal/keyphase/quality.h"
#include "support/made_signals.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

constexpr double tach_rate = 5000;
const Waveform at_1493 = steady_turns(1493);

Marks marks_of(const Waveform& tach, double seconds = 3, KeyphaseOptions options = {},
               std::size_t block = 1000) {
  Recording recording = sampled({tach}, tach_rate, seconds, block);
  Keyphase keyphase(0, options, tach_rate);
  while (const BlockPtr next = recording.next()) keyphase.push(*next);
  keyphase.finish();
  return without_pickup(keyphase.marks());
}

/// The farthest that any mark is from `edge_turns` past a whole turn, in degrees.
double worst_error(const Marks& marks, const Waveform& turns, double edge_turns = 0) {
  double worst = marks.turns.empty() ? 360 : 0;
  for (const TurnMark& mark : marks.turns) {
    worst = std::max(worst, 360 * std::abs(std::remainder(turns(mark.time_s) - edge_turns, 1)));
  }
  return worst;
}

Waveform spike(double at_s, double height, double width_s = 0.004) {
  return [=](double t) { return t >= at_s && t < at_s + width_s ? height : 0; };
}

Waveform silent_between(const Waveform& tach, double from_s, double to_s) {
  return [=](double t) { return t > from_s && t < to_s ? 0 : tach(t); };
}

double time_of_turn(double turn) { return (turn - 0.37) * 60 / 1493; }

TEST(Keyphase, TimesEitherEdgeToAFractionOfASample) {
  const Marks rising = marks_of(pulses(at_1493));
  EXPECT_EQ(rising.turns.size(), 74);             // The record ends within the 75th edge.
  EXPECT_LT(worst_error(rising, at_1493), 0.05);  // A sample is 1.8°.
  EXPECT_EQ(all_of(keyphase_warnings(rising, "tach")), "");
  EXPECT_LT(worst_error(marks_of(pulses(at_1493), 3, {Edge::falling}), at_1493, 0.1), 0.05);
}

TEST(Keyphase, DoesNotDependOnTheSizeOfBlocks) {
  const auto times = [](std::size_t block) {
    std::vector<double> all;
    const Waveform tach = silent_between(pulses(at_1493), 3, 3.05) + spike(1.2, 5) + noise(0.1);
    for (const TurnMark& mark : marks_of(tach, 12, {}, block).turns) all.push_back(mark.time_s);
    return all;
  };
  EXPECT_EQ(times(7), times(100'000));
}

TEST(Keyphase, AcCouplingDoesNotMoveTheEdge) {
  for (const double corner_hz : {2, 10, 40, 200}) {
    for (const double duty : {0.05, 0.5, 0.9}) {
      const Waveform tach = ac_coupled(pulses(at_1493, duty, 0.002), corner_hz) + noise(0.02);
      for (const Edge edge : {Edge::rising, Edge::falling}) {
        const Marks marks = marks_of(tach, 2, {edge});
        EXPECT_LT(worst_error(marks, at_1493, edge == Edge::rising ? 0 : duty), 1)
            << corner_hz << " Hz, duty " << duty;
        EXPECT_GE(marks.turns.size(), 47);
        EXPECT_EQ(all_of(keyphase_warnings(marks, "tach")), "");
      }
    }
  }
}

TEST(Keyphase, KnowsTheMarksLeadingEdgeWhicheverWayUp) {
  const Waveform inverted = [](double t) { return -pulses(at_1493)(t); };
  EXPECT_EQ(pulse_shape(marks_of(pulses(at_1493))).mark_edge(), MarkEdge::leading);
  EXPECT_EQ(pulse_shape(marks_of(inverted)).mark_edge(), MarkEdge::trailing);
  EXPECT_EQ(pulse_shape(marks_of(inverted, 3, {Edge::falling})).mark_edge(), MarkEdge::leading);
  EXPECT_EQ(pulse_shape(marks_of(pulses(at_1493, 0.5))).mark_edge(), std::nullopt);
}

TEST(Keyphase, FollowsAPulseThatGrowsWithSpeedFromRest) {
  const Waveform turns = [](double t) { return 0.3 + 3 * t * t; };
  const Marks marks = marks_of(Waveform([&](double t) { return t * pulses(turns)(t); }) + noise(0.02), 6);
  EXPECT_GE(marks.turns.size(), 104);
  EXPECT_LT(worst_error(marks, turns), 1);
  EXPECT_EQ(all_of(keyphase_warnings(marks, "tach")), "");
}

TEST(Keyphase, FindsSlowPulsesAboveHum) {
  const Waveform slow = steady_turns(45);
  const Marks marks = marks_of(pulses(slow, 0.02, 0.001) + sine(steady_turns(3000), 0.3, 0), 14);
  EXPECT_GE(marks.turns.size(), 9);
  EXPECT_LT(worst_error(marks, slow), 0.1);
}

TEST(Keyphase, HumBeforeTheStartIsNotCounted) {
  const Marks marks = marks_of(
      silent_between(pulses(at_1493), -1, time_of_turn(150.5)) + sine(steady_turns(3000), 0.05, 0), 8);
  EXPECT_EQ(marks.turns.size(), 49);
  EXPECT_EQ(keyphase_fault(marks, "tach"), std::nullopt);
}

TEST(Keyphase, RepairsStrayAndMissingPulsesAndSaysWhere) {
  const Waveform tach = silent_between(pulses(at_1493), time_of_turn(40.5), time_of_turn(42.5)) +
                        spike(time_of_turn(2.54), 5) + spike(time_of_turn(20.85), 25) +
                        spike(time_of_turn(60.2), 5, 0.0004);
  const Marks marks = marks_of(tach);
  EXPECT_EQ(marks.turns.size(), 74);
  EXPECT_LT(worst_error(marks, at_1493), 0.2);
  EXPECT_EQ(
      all_of(keyphase_warnings(marks, "tach")),
      "keyphase-repaired: on 'tach', 3 stray pulses left out (at 0.087, 0.823, 2.404 s); 2 missing pulses "
      "filled in (at 1.633, 1.673 s)\n");
}

TEST(Keyphase, AStrayPulseDoesNotStandInForAMissingOne) {
  const Marks marks = marks_of(silent_between(pulses(at_1493), time_of_turn(30.5), time_of_turn(31.5)) +
                               spike(time_of_turn(30.85), 5));
  EXPECT_EQ(marks.turns.size(), 74);
  EXPECT_LT(worst_error(marks, at_1493), 0.2);
}

TEST(Keyphase, KeepsCountThroughManyRandomFaults) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> share;
    std::vector<double> stray_at(80);
    std::vector<bool> lost(80);
    for (std::size_t k = 0; k < 80; ++k) {
      stray_at[k] = share(random) < 0.15 ? 0.15 + 0.65 * share(random) : -1;
      lost[k] = share(random) < 0.1;
    }
    const Marks marks = marks_of([&](double t) {
      const double turns = at_1493(t);
      const auto k = static_cast<std::size_t>(turns);
      const double within = turns - k;
      return (within < 0.1 && !lost[k]) || (within > stray_at[k] && within < stray_at[k] + 0.1) ? 5.0 : 0.0;
    });
    EXPECT_GE(marks.turns.size(), 68) << seed;
    EXPECT_LT(worst_error(marks, at_1493), 5) << seed;
  }
}

// A dwell, a ramp of a few turns or many, and another dwell: up, and down.
TEST(Keyphase, ASharpChangeOfSpeedIsNotTakenForFaults) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> share;
    const double slow = 5 + 3 * share(random);
    const double fast = slow * (1.5 + 6 * share(random));
    const double start = 0.45 + 1.5 * share(random);
    const double ramp = (fast / slow - 1) * (0.1 + 0.4 * share(random));
    const double length = start + ramp + 1;
    const auto going_up = [&](double t) {
      const double along = std::clamp(t - start, 0.0, ramp);
      return slow * t + (fast - slow) * (along * along / (2 * ramp) + std::max(t - start - ramp, 0.0)) + 0.37;
    };
    const Waveform turns = [&](double t) { return seed % 2 == 0 ? going_up(t) : -going_up(length - t); };
    const Marks marks = marks_of(pulses(turns), length);
    EXPECT_EQ(marks.strays_s.size() + marks.missing_s.size(), 0) << seed;
    EXPECT_GE(marks.turns.size(), turns(length) - turns(0) - 12) << seed;
  }
}

TEST(Keyphase, ALongSilenceIsSkippedNotInvented) {
  const Marks marks = marks_of(silent_between(pulses(at_1493), time_of_turn(20.5), time_of_turn(40.5)));
  EXPECT_EQ(marks.turns.size(), 54);
  EXPECT_THAT(all_of(keyphase_warnings(marks, "tach")), HasSubstr("1 longer gap skipped (at 0.789 s)"));
}

TEST(Keyphase, ABouncingPulseCountsFromItsFirstEdge) {
  const Marks marks = marks_of(pulses(at_1493, 0.02, 0.002) +
                               pulses([](double t) { return at_1493(t) - 0.032; }, 0.15, 0.002));
  EXPECT_GE(marks.turns.size(), 74);
  EXPECT_LT(worst_error(marks, at_1493), 0.5);
}

TEST(Keyphase, ShinyBoltsInEveryTurnAreLeftOut) {
  const Waveform bolts = pulses([](double t) { return 2 * at_1493(t) + 0.5; }, 0.06);
  const Marks marks = marks_of(pulses(at_1493) + bolts);
  EXPECT_EQ(marks.turns.size(), 74);
  EXPECT_LT(worst_error(marks, at_1493), 0.2);
}

TEST(Keyphase, OfSeveralPulsesATurnTheOddOneIsZero) {
  const Waveform teeth = pulses([](double t) { return 8 * at_1493(t); }, 0.2, 0.04);
  const auto near_zero = [](double t, double turns) {
    return std::abs(std::remainder(at_1493(t) - turns, 1)) < 0.07;
  };
  const Waveform one_wide = [&](double t) {
    return near_zero(t, 0.03) ? pulses(at_1493, 0.07, 0.005)(t) : teeth(t);
  };
  const Waveform one_missing = [&](double t) { return near_zero(t, -0.125) ? 0 : teeth(t); };
  for (const Waveform& tach : {one_wide, one_missing}) {
    const Marks marks = marks_of(tach, 3, {.pulses_per_turn = 8});
    EXPECT_TRUE(marks.has_index);
    EXPECT_GE(marks.turns.size(), 73);
    EXPECT_LT(worst_error(marks, at_1493), 0.3);
  }
  const Marks alike = marks_of(teeth, 3, {.pulses_per_turn = 8});
  EXPECT_FALSE(alike.has_index);
  EXPECT_NEAR(60 / pulse_shape(alike).period_s, 1493, 0.1);
}

TEST(Keyphase, WhatIsNotAPulseTrainIsRefused) {
  const auto fault = [](const Waveform& tach) {
    return keyphase_fault(marks_of(tach), "tach").value_or("usable");
  };
  EXPECT_THAT(fault(noise(0)), HasSubstr("found 0 pulses on 'tach', need 3"));
  EXPECT_THAT(fault(noise(1)), HasSubstr("check the cable"));
  EXPECT_THAT(
      fault([white = noise(1), drift = 0.0](double t) mutable { return drift = 0.98 * drift + white(t); }),
      HasSubstr("no regular train"));
  EXPECT_THAT(fault([white = noise(0.3)](double t) { return std::round(white(t)); }),
              HasSubstr("no regular train"));
  EXPECT_THAT(fault(sine(steady_turns(3001), 1, 0) + noise(0.01)), HasSubstr("mains hum"));
  EXPECT_THAT(fault(pulses(at_1493) + pulses([](double t) { return at_1493(t) + 0.4; })),
              HasSubstr("several marks"));
}

TEST(Keyphase, ThreePulsesAreEnough) { EXPECT_EQ(marks_of(pulses(at_1493), 0.13).turns.size(), 3); }

TEST(Keyphase, ItsChannelIsFoundOrAskedFor) {
  const Waveform vibration = sine(at_1493, 1, 0) + noise(0.05);
  const auto find = [](std::vector<Waveform> channels) {
    Recording recording = sampled(std::move(channels), tach_rate, 1);
    return find_keyphase_channel(recording, {0, 1, 2}, {});
  };
  const Waveform knocks = [](double t) {
    const double since = std::fmod(t, 0.07);
    return (1.5 + std::sin(20 * (t - since))) * std::exp(-since * 150) * std::sin(3000 * since);
  };
  EXPECT_EQ(find({vibration, pulses(at_1493), noise(1)}), 1);
  EXPECT_EQ(find({knocks, vibration, pulses(at_1493)}), 2);
  EXPECT_THAT(refusal([&] { return find({vibration, noise(1), noise(0)}); }), HasSubstr("3 no-keyphase"));
  EXPECT_THAT(refusal([&] {
                return find({pulses(at_1493), vibration, pulses(at_1493)});
              }),
              HasSubstr("'1' and '3' all hold pulses"));
}

}  // namespace
}  // namespace heavyspot
