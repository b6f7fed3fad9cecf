#include "balance/model_based/setup.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot::model_based {
namespace {

[[noreturn]] void lacks(const Job& job, Code code, std::string_view what) {
  throw BadInput(code, fmt::format("method \"{}\" needs {}", name_of(job.method, method_names), what));
}

double position_on_shaft(const Job& job, const std::optional<Length>& position) {
  if (!position) lacks(job, code::missing_key, "its position along the shaft, such as position = \"210 mm\"");
  require_on_shaft(*job.rotor, position->si);
  return position->si;
}

bool has_typed_vector(const Job& job, std::size_t sensor) {
  const auto is_typed = [&](const Run& run) { return run.readings[sensor] && !run.is_recorded(sensor); };
  return job.sensors[sensor].runout_is_typed || std::ranges::any_of(job.runs, is_typed);
}

Pickup pickup_of(const Job& job, std::size_t index) {
  const Sensor& sensor = job.sensors[index];
  if (sensor.importance == 0) return {};
  const Dimension reads = sensor.scale.unit.dimension;
  if (reads == Dimension::voltage || reads == Dimension::counts) {
    lacks(job, code::bad_value,
          fmt::format("a unit of motion or force, not {}: give the unit and a sensitivity, such as "
                      "\"8 mV/um\"",
                      sensor.scale.unit.symbol));
  }
  const double position = position_on_shaft(job, sensor.position);
  if (!sensor.direction) {
    lacks(job, code::missing_convention,
          "its direction, as a wrong guess would turn the correction: write angle = 90 (from +x, with "
          "rotation) or mounted = \"45 L\"");
  }
  if (!sensor.detector_is_stated && has_typed_vector(job, index)) {
    lacks(job, code::missing_convention,
          "to know what its typed amplitudes mean, as a wrong guess would scale the correction: write "
          "amplitude = \"peak\", \"peak-to-peak\" or \"rms\"");
  }
  if (reads == Dimension::force) static_cast<void>(supports_under(*job.rotor, position));
  return {position, *sensor.direction, reads, sensor.target.value_or(usual_target(reads))};
}

ModelPlane plane_of(const Job& job, const Plane& plane) {
  const double position = position_on_shaft(job, plane.position);
  if (!plane.radius) lacks(job, code::missing_key, "the radius of its weights, such as radius = \"40 mm\"");
  return {position, std::polar(plane.radius->si, *job.geometry.keyphase_angle)};
}

}  // namespace

Setup setup_of(const Job& job) {
  if (!job.rotor) lacks(job, code::missing_key, "a model of the rotor: write rotor = \"rotor.toml\"");
  if (!job.geometry.keyphase_angle) {
    lacks(job, code::missing_convention,
          "to know where the weights' zero points at the key-phase edge, as a wrong guess would turn the "
          "correction: under [keyphase] write angle = 0 (from +x, with rotation), or mounted and tape");
  }
  Setup setup{*job.rotor};
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    setup.pickups.push_back(
        at_place("sensor " + in_quotes(job.sensors[s].name), [&] { return pickup_of(job, s); }));
  }
  for (const Plane& plane : job.planes)
    setup.planes.push_back(at_place("plane " + in_quotes(plane.name), [&] { return plane_of(job, plane); }));
  return setup;
}

void require_one_machine(const Job& job) {
  for (const Run& run : job.runs) {
    at_place("run " + in_quotes(run.name), [&] {
      if (run.condition != job.runs[0].condition)
        lacks(job, code::bad_value,
              "all runs in one condition, as they share one model: give each condition its own job");
      for (std::size_t s = 0; s < job.sensors.size(); ++s) {
        const auto& reading = run.readings[s];
        if (!reading || job.sensors[s].importance == 0) continue;
        if (!reading->speed)
          lacks(job, code::missing_key, "the speed of its readings, such as speed = \"2900 rpm\"");
        if (!reading->has_phase && reading->value != 0.0)
          lacks(job, code::bad_value, "the phase of each reading: write it as \"170 @ 112\"");
      }
    });
  }
}

}  // namespace heavyspot::model_based
