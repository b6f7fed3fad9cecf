#include "rotor/rig/virtual_rig.h"

#include <gmock/gmock.h>

#include <thread>

#include "core/statistics.h"
#include "rotor/transient.h"
#include "signal/recording.h"
#include "support/phasor_matchers.h"
#include "support/refusal.h"
#include "support/rotors.h"

namespace heavyspot {
namespace {

using testing::HasSubstr;

constexpr double rig_speed = two_pi * 40;
const Phasor rig_unbalance = std::polar(1.5e-5, 2.0);

RigSensor sensor_in_si(const Pickup& pickup) {
  return {.name = "s", .unit = {"", pickup.reads, 1}, .pickup = pickup};
}

Rig single_disc_rig() {
  return {.rotor = single_disc_rotor(),
          .unbalances = {{0.23, rig_unbalance}},
          .planes = {{"disc", 0.23, 0.03}},
          .speed = SpeedHistory({{0, rig_speed}}),
          .sensors = {sensor_in_si({0.23, 0})},
          .rate_hz = 4000,
          .duration = 0.25};
}

Recording recording_of(const Rig& rig) {
  VirtualRig source(rig);
  return record(source);
}

/// In samples, where the key-phase passes half its height going up.
std::vector<double> rising_edges(const Recording& recording) {
  const std::vector<float> pulses = recording.samples(0);
  std::vector<double> edges;
  for (std::size_t k = 1; k < pulses.size(); ++k) {
    if (pulses[k - 1] < 2.5 && pulses[k] >= 2.5)
      edges.push_back(k - (pulses[k] - 2.5) / (pulses[k] - pulses[k - 1]));
  }
  return edges;
}

/// One order of a channel over the last `turns` of a record whose turns are a whole number of samples.
Phasor order_at_end(const Recording& recording, std::size_t channel, int order = 1, int turns = 4) {
  const std::vector<double> edges = rising_edges(recording);
  const double period = std::round(edges.back() - edges[edges.size() - 2]);
  const std::vector<float> samples = recording.samples(channel);
  Phasor sum;
  for (auto k = static_cast<std::size_t>(samples.size() - turns * period); k < samples.size(); ++k) {
    sum += static_cast<double>(samples[k]) * std::polar(1.0, -order * two_pi * (k - edges.back()) / period);
  }
  return sum * (order == 0 ? 1.0 : 2.0) / (turns * period);
}

Phasor steady_reading(const Rig& rig, double speed, const Pickup& pickup) {
  const RotorModel model(rig.rotor, {.top_frequency = 2 * speed});
  return influence_coefficients(model, speed, {pickup}, {rig.unbalances[0].position})(0, 0) *
         rig.unbalances[0].amount;
}

TEST(VirtualRig, EveryKindOfSensorReadsTheSteadyResponseFromTheFirstTurn) {
  Rig rig = single_disc_rig();
  rig.rotor = overhung_rotor();
  rig.unbalances[0].position = 0.8;
  rig.keyphase.angle = 0.6;
  rig.duration = 0.1;
  rig.sensors.clear();
  for (const Pickup& pickup : std::vector<Pickup>{{0.3, 1},
                                                  {0.64, 0, Dimension::length, Target::relative},
                                                  {0.64, 2, Dimension::velocity},
                                                  {0.04, 0, Dimension::acceleration},
                                                  {0.04, 1, Dimension::force},
                                                  {0.64, 0, Dimension::force}}) {
    rig.sensors.push_back(sensor_in_si(pickup));
  }
  const Recording recording = recording_of(rig);
  for (std::size_t i = 0; i < rig.sensors.size(); ++i) {
    const Phasor exact = steady_reading(rig, rig_speed, rig.sensors[i].pickup) * std::polar(1.0, 0.6);
    EXPECT_THAT(order_at_end(recording, i + 1), IsNearPhasor(exact, 2e-4 * std::abs(exact))) << i;
  }
}

// Far below the critical the shaft is thrown towards the heavy spot, and the base pulls the other way.
TEST(VirtualRig, AtLowSpeedTheSupportsCancelTheCentrifugalForce) {
  Rig rig = single_disc_rig();
  rig.speed = SpeedHistory({{0, two_pi * 2}});
  rig.rate_hz = 200;
  rig.duration = 2;
  rig.sensors = {sensor_in_si({0.03, 0, Dimension::force}), sensor_in_si({0.43, 0, Dimension::force})};
  const Recording recording = recording_of(rig);
  const Phasor centrifugal = rig_unbalance * square(two_pi * 2);
  EXPECT_THAT(order_at_end(recording, 1) + order_at_end(recording, 2),
              IsNearPhasor(-centrifugal, 0.003 * std::abs(centrifugal)));
}

TEST(VirtualRig, ABowShowsAtSlowRollAndGrowsTowardsTheCritical) {
  Rig rig = single_disc_rig();
  rig.unbalances.clear();
  rig.bow = std::polar(20e-6, 1.0);
  const Phasor fast = order_at_end(recording_of(rig), 1);
  rig.speed = SpeedHistory({{0, two_pi}});
  rig.rate_hz = 100;
  rig.duration = 4;
  EXPECT_THAT(order_at_end(recording_of(rig), 1), IsNearPhasor(rig.bow, 0.02e-6));
  EXPECT_NEAR(std::abs(fast / rig.bow), 1 / (1 - square(2400.0 / 2914)), 0.15);
}

TEST(VirtualRig, SensorFaultsHaveTheSizesAskedFor) {
  Rig rig = single_disc_rig();
  rig.unbalances.clear();
  rig.duration = 2;
  rig.sensors = {{.pickup = {0.2}, .offset = 40e-6, .runout = {3e-6, 1e-6}, .second_order = {0, 2e-6}},
                 {.pickup = {0.2}, .noise = 2e-6}};
  const Recording recording = recording_of(rig);
  EXPECT_THAT(order_at_end(recording, 1, 0), IsNearPhasor(40.0, 1e-3));
  EXPECT_THAT(order_at_end(recording, 1, 1), IsNearPhasor(Phasor(3, 1), 1e-3));
  EXPECT_THAT(order_at_end(recording, 1, 2), IsNearPhasor(Phasor(0, 2), 1e-3));
  const std::vector<float> samples = recording.samples(2);
  const auto noise = Eigen::VectorXf::Map(samples.data(), 8000);
  EXPECT_NEAR(noise.norm() / std::sqrt(8000), 2, 0.06);
  EXPECT_NEAR(noise.mean(), 0, 0.08);
  EXPECT_NEAR(noise.head(7999).dot(noise.tail(7999)) / noise.squaredNorm(), 0, 0.04);
}

TEST(VirtualRig, ASeedRepeatsItsRecordingAndAnotherDoesNot) {
  Rig rig = single_disc_rig();
  rig.sensors[0].noise = 1e-6;
  VirtualRig source(rig);
  const std::vector<float> first = record(source).samples(1);
  source.rewind();
  EXPECT_EQ(record(source).samples(1), first);
  rig.seed = 2;
  EXPECT_NE(recording_of(rig).samples(1), first);
}

TEST(VirtualRig, PulsesAreLostAndStrayAsOftenAsAsked) {
  Rig rig = single_disc_rig();
  rig.duration = 2;
  rig.keyphase.pulses_per_turn = 5;
  EXPECT_NEAR(rising_edges(recording_of(rig)).size(), 400, 1);
  rig.keyphase.missing = 0.2;
  EXPECT_NEAR(rising_edges(recording_of(rig)).size(), 320, 25);
  rig.keyphase = {.pulses_per_turn = 5, .stray = 0.2};
  EXPECT_NEAR(rising_edges(recording_of(rig)).size(), 480, 25);
}

TEST(VirtualRig, RippleSwingsTheSpeedByItsShare) {
  Rig rig = single_disc_rig();
  rig.duration = 1;
  rig.ripple = {0.01, 1};
  const std::vector<double> edges = rising_edges(recording_of(rig));
  std::vector<double> periods;
  for (std::size_t k = 1; k < edges.size(); ++k) periods.push_back(edges[k] - edges[k - 1]);
  EXPECT_NEAR(std::ranges::min(periods), 100 / 1.01, 0.02);
  EXPECT_NEAR(std::ranges::max(periods), 100 / 0.99, 0.02);
}

TEST(VirtualRig, ACoastDownMatchesAFinelySteppedTransient) {
  Rig rig = single_disc_rig();
  rig.speed = SpeedHistory({{0, 420}, {0.6, 180}});
  rig.duration = 0.6;
  rig.sensors.push_back(sensor_in_si({0.23, pi / 2}));
  const Recording recording = recording_of(rig);
  const RotorModel model(rig.rotor, {});
  const StationHistory fine =
      transient_response(model, rig.speed, rig.unbalances, {0.23}, {.step = 1 / 16000.0}).stations[0];
  const std::vector<float> x = recording.samples(1);
  const std::vector<float> y = recording.samples(2);
  double worst = 0;
  for (std::size_t k = 0; k < x.size(); ++k) {
    worst = std::max(worst, std::abs(std::hypot(x[k], y[k]) - std::hypot(fine.x[4 * k], fine.y[4 * k])));
  }
  EXPECT_LT(worst, 0.005 * fine.peak);
}

TEST(VirtualRig, WeightsAndSpeedChangeFromAnotherThreadWhileItRuns) {
  Rig rig = single_disc_rig();
  rig.duration.reset();
  rig.top_speed = two_pi * 80;
  VirtualRig source(rig);
  EXPECT_FALSE(source.layout().frames);
  const auto listen = [&](int blocks) {
    std::vector<BlockPtr> heard(blocks);
    for (BlockPtr& block : heard) block = source.next();
    return order_at_end(Recording(source.layout(), heard), 1);
  };
  const Phasor before = listen(10);
  std::thread([&] { source.set_weights({-0.9 * rig_unbalance / 0.03}); }).join();
  EXPECT_THAT(listen(60), IsNearPhasor(0.1 * before, 1e-3 * std::abs(before)));
  source.set_speed(two_pi * 80, 0.3);
  const Phasor faster = 0.1 * steady_reading(rig, two_pi * 80, {0.23, 0});
  EXPECT_THAT(listen(80), IsNearPhasor(faster, 0.01 * std::abs(faster)));
  EXPECT_THAT(refusal([&] { source.set_speed(two_pi * 81, 1); }), HasSubstr("top_speed of 4800 rpm"));
}

// A shaft at rest sinks through the clearance, and then as far as the linear bearing would under its share.
TEST(VirtualRig, BallBearingsCarryTheWeightByHertzsLaw) {
  Rig rig = single_disc_rig();
  rig.unbalances.clear();
  rig.sensors = {sensor_in_si({0.03, pi / 2}), sensor_in_si({0.03, pi / 2, Dimension::force})};
  const double share = mass_properties(rig.rotor).mass * standard_gravity / 2;
  const auto sag = [&](double clearance, double load) {
    rig.ball_bearings = {{0.03, 20, clearance, load}, {0.43, 20, clearance, load}};
    const Recording recording = recording_of(rig);
    EXPECT_NEAR(order_at_end(recording, 2, 0).real(), share, 1e-3 * share);
    return -order_at_end(recording, 1, 0).real();
  };
  const double linear = share / 1e5;
  EXPECT_NEAR(sag(0, 8 * share), 2 * linear, 0.005 * linear);
  EXPECT_NEAR(sag(20e-6, share), linear + 20e-6, 0.15 * linear);
}

TEST(VirtualRig, RefusesWhatItCannotRecord) {
  Rig rig = single_disc_rig();
  rig.rate_hz = 100;
  EXPECT_THAT(refusal([&] { return recording_of(rig); }), HasSubstr("use 640 Hz or more"));
  rig = single_disc_rig();
  rig.ball_bearings = {{0.2}};
  EXPECT_THAT(refusal([&] { return recording_of(rig); }), HasSubstr("ball bearing at 200 mm"));
  rig = single_disc_rig();
  rig.rotor.supports[0].coefficients = isotropic(1e5, -100);
  EXPECT_THAT(refusal([&] { return recording_of(rig); }), HasSubstr("3 unstable"));
}

}  // namespace
}  // namespace heavyspot
