#include "acquire/monitor/monitor.h"

#include <gmock/gmock.h>
#include <malloc.h>

#include <set>

#include "support/made_signals.h"
#include "support/phasor_matchers.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

LiveSetup setup_of_text(const std::string& text) {
  return read_live_setup(TomlValue::parse("source = 'pipe'\n" + text, "set-up.toml"));
}

/// A monitor that is fed made signals, as far as a test asks.
struct Bench {
  static constexpr double rate_hz = 4000;
  static constexpr std::size_t frames = 80;

  Bench(const std::string& text, std::vector<Waveform> made)
      : signals(std::move(made)),
        setup(setup_of_text(text)),
        map(std::make_shared<ChannelMap>(setup, Layout{std::vector<Channel>(signals.size()), rate_hz})),
        monitor(map, setup.phase, setup.overspeed) {}

  Readings run_to(double time_s) {
    for (; next < time_s * rate_hz; next += frames) {
      auto block = std::make_shared<Block>(signals.size(), frames);
      for (std::size_t c = 0; c < signals.size(); ++c) {
        const auto samples = block->channel(c);
        for (std::size_t k = 0; k < frames; ++k)
          samples[k] = static_cast<float>(signals[c]((next + k) / rate_hz));
      }
      monitor.push(*map->apply({next, block}), alarms);
    }
    return monitor.readings();
  }

  std::vector<Waveform> signals;
  LiveSetup setup;
  std::shared_ptr<ChannelMap> map;
  Monitor monitor;
  Alarms alarms;
  std::uint64_t next = 0;
};

const std::string tach_and_probe = "channel = [{input = 1, keyphase = true}, {input = 2, unit = 'um'}]\n";

Waveform until(double end_s, const Waveform& before, const Waveform& after) {
  return [=](double t) { return t < end_s ? before(t) : after(t); };
}

TEST(Monitor, ReadsSpeedAndVectorsInTheSetUpsTerms) {
  const Waveform turns = steady_turns(1500);
  Bench bench(R"(conventions = {phase = "lead"}
                 channel = [{input = 2, name = "tach", keyphase = true, delay = "1 ms"},
                            {input = 1, sensitivity = "100 mV/g", unit = "m/s2", amplitude = "rms", offset = 3, delay = "3 ms"},
                            {input = 3, keyphase = true}])",
              {sine(turns, 0.2, 70), pulses(turns), pulses(steady_turns(2100))});
  const Readings now = bench.run_to(3);
  EXPECT_NEAR(rpm(*now.speed), 1500, 0.1);
  EXPECT_NEAR(rpm(*now.channels[2].speed), 2100, 0.5);
  const double rms = 2 * standard_gravity / std::sqrt(2);
  EXPECT_NEAR(now.channels[1].first->size, rms, 0.01);
  EXPECT_NEAR(now.channels[1].first->angle_deg, 360 - 70 + 18, 0.1);  // 2 ms is 18° at 25 Hz
  EXPECT_NEAR(now.channels[1].overall, rms, 0.1);
  EXPECT_NEAR(now.channels[1].mean, 3, 0.3);

  const Scope scope = *bench.monitor.scope({.channel = 1});
  EXPECT_NEAR(*scope.threshold, 2.5, 0.05);
  EXPECT_NEAR(scope.marks_s.back(), 4 / 25.0, 1e-4);
  const Plots plots = bench.monitor.plots({.channel = 1});
  EXPECT_NEAR(plots.spectrum.amplitudes.at(std::lround(25 / plots.spectrum.step_hz)), rms, 0.01);
  const Spectrum& row = plots.waterfall.back().spectrum;
  EXPECT_NEAR((std::ranges::max_element(row.amplitudes) - row.amplitudes.begin()) * row.step_hz, 25,
              row.step_hz);
}

TEST(Monitor, FollowsAChangeWithinASecondAndNeverFreezes) {
  const Waveform turns = steady_turns(1500);
  const Waveform hum = sine(steady_turns(3000), 0.05, 0);
  Bench bench(tach_and_probe,
              {until(5, pulses(turns), hum), until(3, sine(turns, 10, 0), sine(turns, 20, 0))});
  EXPECT_NEAR(bench.run_to(3.9).channels[1].first->size, 20, 0.02);
  for (int half_seconds = 0; half_seconds < 24; ++half_seconds) {
    const Readings now = bench.run_to(5.7 + half_seconds / 2.0);
    EXPECT_FALSE(now.speed || now.channels[1].first) << now.time_s;
    EXPECT_NEAR(now.channels[1].overall, 20, 0.1);
  }
  EXPECT_THAT(bench.monitor.readings().why_no_speed, HasSubstr("mains hum"));
}

TEST(Monitor, HasANewWaveformForEachTurn) {
  Bench bench(tach_and_probe, {pulses(steady_turns(3000)), noise(1)});
  std::set<float> first_values;
  for (int packet = 0; packet < 50; ++packet) {
    bench.run_to(2.01 + 0.02 * packet);
    first_values.insert(bench.monitor.scope({.channel = 1})->waveform.values[0]);
  }
  EXPECT_EQ(first_values.size(), 50);
}

TEST(Monitor, ReadsFromSixtyRpmUp) {
  for (const double speed_rpm : {60, 300, 12'000}) {
    const Waveform turns = steady_turns(speed_rpm);
    Bench bench(tach_and_probe,
                {pulses(turns, 0.2, std::max(0.002, speed_rpm / 3e5)) + noise(0.02), sine(turns, 10, 200)});
    for (int turn = 34; turn < 40; ++turn) {
      const Readings now = bench.run_to(0.3 + turn * 60 / speed_rpm);
      ASSERT_TRUE(now.speed) << speed_rpm << now.why_no_speed;
      EXPECT_NEAR(now.channels[1].first->angle_deg, 200, 1);
    }
  }
}

TEST(Monitor, DrawsTheOrbitOfProbesAtAnyAngles) {
  // A forward circle of 30 um whose high spot is 40° behind +x at the mark, seen from 45° and 120°.
  const Waveform turns = steady_turns(1500);
  Bench bench(
      "channel = [{input = 1, keyphase = true}, {input = 2, angle = 45}, {input = 3, angle = 120, offset = "
      "900}]",
      {pulses(turns), sine(turns, 30, 85), sine(turns, 30, 160)});
  bench.run_to(3);
  const OrbitView orbit = *bench.monitor.scope({.channel = 2})->orbit;
  EXPECT_EQ(orbit.partner, 1);
  for (const Phasor place : orbit.path) EXPECT_NEAR(std::abs(place), 30, 0.1);
  EXPECT_THAT(orbit.marks.at(3), IsNearPhasor(std::polar(30.0, radians(-40)), 1.5));
  EXPECT_THAT(orbit.first_order.at(0), IsNearPhasor(std::polar(30.0, radians(-40)), 0.1));
  EXPECT_THAT(orbit.first_order.at(16), IsNearPhasor(std::polar(30.0, radians(50)), 0.1));
}

TEST(Monitor, GrowsTheBodePlotOfAJeffcottRotorLessItsSlowRoll) {
  const auto hz = [](double t) { return 5 + 4 * std::max(t - 7, 0.0); };
  const Waveform turns = [](double t) { return 5 * t + 2 * std::pow(std::max(t - 7, 0.0), 2); };
  const auto response = [](double f) {
    return 10 * std::pow(f / 30, 2) / Phasor(1 - std::pow(f / 30, 2), 0.2 * f / 30);
  };
  const Waveform probe = [&](double t) {
    return ((response(hz(t)) + Phasor(0, 8)) * std::polar(1.0, two_pi * turns(t))).real();
  };
  Bench bench(tach_and_probe, {pulses(turns), probe});
  EXPECT_THAT(refusal([&] { bench.monitor.capture_slow_roll(); }), HasSubstr("no speed"));
  bench.run_to(7);
  bench.monitor.capture_slow_roll();
  bench.run_to(12);
  const std::size_t half_way = bench.monitor.plots({.channel = 1}).bode.size();
  bench.run_to(18);
  const Plots plots = bench.monitor.plots({.channel = 1, .phase_shift_deg = 90});
  EXPECT_GT(plots.bode.size(), half_way + 50);
  for (const auto& [speed, first] : plots.bode) {
    EXPECT_THAT(from_meter(first.size, first.angle_deg - 90, Sense::lag),
                IsNearPhasor(response(speed.si / two_pi) - response(5), 0.5))
        << rpm(speed);
  }
  bench.monitor.clear_plots();
  EXPECT_TRUE(bench.monitor.plots({.channel = 1}).bode.empty());
}

TEST(Monitor, KeepsAnAlarmUntilItIsBothOverAndAcknowledged) {
  const Waveform turns = [](double t) { return 25 * t + std::pow(std::max(t - 6, 0.0), 2); };
  Bench bench(
      "overspeed = '1800 rpm'\nchannel = [{input = 1, keyphase = true}, {input = 2, name = 'x', alarm = 15}]",
      {pulses(turns), until(2, sine(turns, 10, 0), until(2.1, sine(turns, 40, 0), sine(turns, 10, 0)))});
  const std::vector<Alarm>& alarms = bench.alarms.all();
  bench.run_to(2);
  EXPECT_TRUE(alarms.empty());
  bench.run_to(8.4);
  ASSERT_EQ(alarms.size(), 1);
  EXPECT_FALSE(alarms[0].is_active);
  EXPECT_NEAR(alarms[0].highest, 40, 0.1);
  bench.run_to(9.2);  // 0.7 s after the limit was passed
  bench.alarms.acknowledge();
  ASSERT_EQ(alarms.size(), 1);
  EXPECT_EQ(alarms[0].kind, Alarm::Kind::overspeed);
  EXPECT_TRUE(alarms[0].is_active && alarms[0].acknowledged_at);
  bench.run_to(14);
  EXPECT_FALSE(alarms[0].acknowledged_at);
}

TEST(Monitor, NeedsNoMoreMemoryAsTimeGoesOn) {
  const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const Waveform square_wave = [](double t) { return std::fmod(100 * t, 1) < 0.2 ? 5 : 0; };
  Bench bench(tach_and_probe, {square_wave, square_wave});
  bench.run_to(35);
  const std::size_t before = allocated();
  EXPECT_TRUE(bench.run_to(100).speed);
  EXPECT_LT(allocated(), before + 50'000);  // Its 6500 turns and marks would be over 1 MB.
}

TEST(LiveSetup, RefusesWhatCannotBeMeant) {
  const auto refused = [](const std::string& channels) {
    return refusal([&] {
      return ChannelMap(setup_of_text("channel = [" + channels + "]"),
                        {{{"a", "V"}, {"b", "um"}, {"c", "counts"}}, 1000});
    });
  };
  EXPECT_EQ(refused("{input = 'b', unit = 'mil'}, {input = 3, gain = 0.001, sensitivity = '8 mV/um'}"),
            "no error");
  EXPECT_THAT(refused("{input = 4}"), HasSubstr("set-up.toml:2, channel: there is no channel '4'"));
  EXPECT_THAT(refused("{input = 1, unit = 'g'}"), HasSubstr("give a sensitivity or a gain"));
  EXPECT_THAT(refused("{input = 2, sensitivity = '8 mV/um'}"), HasSubstr("in um already"));
  EXPECT_THAT(refused("{input = 3, sensitivity = '8 mV/um'}"), HasSubstr("volts of one count"));
  EXPECT_THAT(refused("{input = 1, sensitivity = '100 mV/g', unit = 'mm/s'}"),
              HasSubstr("measures g, not mm/s"));
  EXPECT_THAT(refused("{input = 1}, {input = 2, name = 'a'}"), HasSubstr("two channels are called 'a'"));
  EXPECT_THAT(refused("{input = 1, name = 'b'}, {input = 2}"), HasSubstr("two channels are called 'b'"));
  EXPECT_THAT(refused("{input = 1, alarn = 3}"), HasSubstr("did you mean 'alarm'"));
}

}  // namespace
}  // namespace heavyspot
