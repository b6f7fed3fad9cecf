#include <gtest/gtest.h>

#include "balance/balance.h"
#include "core/statistics.h"
#include "signal/recording.h"
#include "signal/tracking/order_tracker.h"
#include "support/rotors.h"

namespace heavyspot {
namespace {

/// A uniform shaft on rigid bearings at its ends, whose modes are sines.
Job pinned_shaft_job(Method method, const std::vector<double>& planes) {
  Job job{.method = method, .geometry{.keyphase_angle = 0}};
  job.rotor = std::make_shared<Rotor>(Rotor{.sections = {plain_section(1, 0.01)},
                                            .supports = {plain_bearing(0, 1e10), plain_bearing(1, 1e10)}});
  job.sensors = {{.name = "x",
                  .scale{parse_sensor_unit("m")},
                  .detector_is_stated = true,
                  .position = Length{0.5},
                  .direction = 0}};
  for (const double position : planes)
    job.planes.push_back({std::to_string(position), Length{0.01}, Length{position}});
  return job;
}

// For one mode in three planes the set must have no force and no moment: −½, 1, −½. Its modal weight is
// 1 − sin(0.1π) of the middle mass.
TEST(ModalBalancing, NPlusTwoSetOfAPinnedShaft) {
  Job job = pinned_shaft_job(Method::modal, {0.1, 0.5, 0.9});
  const Phasor unbalance = std::polar(2e-3, 1.0);
  const double modal_weight = 1 - std::sin(0.1 * pi);
  for (const double mass : {0.0, 3e-3}) {
    const Reading reading{.value = Phasor(0, -0.1) * (unbalance + mass * modal_weight),
                          .speed = from_rpm(1150)};
    job.runs.push_back({.weights = {-mass / 2, mass, -mass / 2}, .readings = {reading}});
  }
  const Result result = balance(job);
  const Phasor middle = -unbalance / modal_weight;
  EXPECT_LT(std::abs(result.corrections[1].ideal - middle), 2e-3 * std::abs(middle));
  EXPECT_LT(std::abs(result.corrections[0].ideal + middle / 2.0), 2e-3 * std::abs(middle));
}

// x = e Ω² cos(θ + φ − ψ) / |ω² − Ω² + 2iζωΩ|
TEST(PapersMethod, JeffcottRotorAtConstantSpeedWithTypedModalData) {
  constexpr double speed = 250, natural = 300, damping = 0.03, mass = 0.8, rate_hz = 4000;
  const Phasor unbalance = std::polar(20e-6, 2.2);
  const Phasor motion = unbalance / mass * square(speed) /
                        Phasor(square(natural) - square(speed), 2 * damping * natural * speed);
  const auto block = std::make_shared<Block>(2, 4000);
  for (std::size_t k = 0; k < block->frames; ++k) {
    const double angle = speed * k / rate_hz - 1;
    block->channel(0)[k] = static_cast<float>(std::clamp(5 * std::sin(angle), -1.0, 1.0));
    block->channel(1)[k] = static_cast<float>((motion * std::polar(1.0, angle)).real());
  }
  Recording samples({{{"tach"}, {"x"}}, rate_hz, block->frames}, {block});
  Job job = pinned_shaft_job(Method::tcbm, {0.5});
  job.modes.typed = {{{natural}, damping, {1 / std::sqrt(mass)}, {1 / std::sqrt(mass)}}};
  const RunRecording recording{"",
                               std::make_shared<Track>(track_orders(samples, {.channels = {1}})),
                               {{0, 1, {parse_sensor_unit("m")}}},
                               std::make_shared<Recording>(samples),
                               true};
  job.runs = {{.weights = {0}, .readings = {std::nullopt}, .recordings = {recording}}};
  EXPECT_LT(std::abs(0.01 * balance(job).corrections[0].ideal + unbalance), 0.01 * std::abs(unbalance));
}

}  // namespace
}  // namespace heavyspot
