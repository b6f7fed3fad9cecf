#pragma once

#include "support/rig_jobs.h"
#include "support/rotors.h"

namespace heavyspot {

inline RigSensor noisy_sensor(const char* name, double position, double direction,
                              const char* unit_name = "um") {
  const Unit unit = parse_sensor_unit(unit_name);
  const double scale = std::pow(300, derivatives_between(Dimension::length, unit.dimension).value());
  return {name, unit, {position, direction, unit.dimension, Target::shaft}, 1e-6 * scale};
}

/// The single-disc rotor with 15 g mm, run through its critical in three seconds.
inline Rig swept_rig() {
  Rig rig{.rotor = single_disc_rotor(),
          .unbalances = {{0.23, std::polar(15e-6, 2.0)}},
          .planes = {{"disc", 0.23, 0.03}},
          .speed = SpeedHistory({{0, from_rpm(400).si}, {3, from_rpm(4500).si}}),
          .sensors = {noisy_sensor("x", 0.2, 0), noisy_sensor("y", 0.2, pi / 2)},
          .rate_hz = 2560,
          .duration = 3};
  rig.keyphase.angle = 0.7;
  return rig;
}

/// The share by which the job's answer lowers the rig's true peak.
inline double true_fall(const Rig& rig, const Result& result) {
  return fall_of_peak(true_machine(rig, {rig.speed.least_speed(), rig.speed.top_speed()}, 120),
                      weights_in(result));
}

}  // namespace heavyspot
