#pragma once

#include "balance/balance.h"
#include "balance/rig_job.h"
#include "balance/solve/solve.h"
#include "core/statistics.h"
#include "rotor/resonances.h"
#include "rotor/rig/machine.h"

// Jobs measured on a virtual rig, and what their answers do to it.
namespace heavyspot {

/// A job with no runs that knows the rig's rotor only as `model`, and none of its runout.
inline Job job_on(const Rig& rig, const Rotor& model, Method method = Method::run_up) {
  Job job = job_on(rig, method);
  job.conventions.weight_angles = WeightAngles::with_rotation;
  job.rotor = std::make_shared<Rotor>(model);
  job.calibration = {};
  job.solve.objective = Objective::min_max;
  for (Sensor& sensor : job.sensors) sensor.runout = 0;
  return job;
}

/// The rig's steady 1X without its slow roll, from its full model: at the sensors, and in x and y at each
/// disc.
inline Sensitivity true_machine(const Rig& rig, SpeedRange range, std::size_t speed_count = 240) {
  std::vector<Pickup> pickups;
  for (const RigSensor& sensor : rig.sensors) pickups.push_back(sensor.pickup);
  for (const Disc& disc : rig.rotor.discs)
    pickups.insert(pickups.end(), {{disc.position, 0}, {disc.position, pi / 2}});
  const RotorModel model(rig.rotor, {.top_frequency = range.most, .stations = positions_of(rig.unbalances)});
  const Phasor from_mark = std::polar(1.0, rig.keyphase.angle);
  const ComplexVector bow = force_of_bow(model, from_mark * rig.bow);
  SteadySolver solver(model);
  solver.set_speed(0);
  const ComplexVector slow_roll = solver.solve(bow);

  const auto rows = static_cast<Index>(pickups.size() * speed_count);
  Sensitivity machine{.as_found = ComplexVector(rows),
                      .influence = ComplexMatrix(rows, rig.planes.size()),
                      .is_modelled = true};
  for (const double speed : range.evenly(speed_count)) {
    solver.set_speed(speed);
    const auto read = [&](const ComplexVector& motion) {
      ComplexVector readings = ComplexVector::Zero(std::ssize(pickups));
      for (Index i = 0; i < readings.size(); ++i) {
        for (const Tap& tap : taps_of(pickups[i], rig.rotor, model.mesh(), speed))
          readings(i) += tap.at(speed).cwiseProduct(motion_of(tap.shape, motion)).sum();
      }
      return readings;
    };
    const auto force_of = [&](const std::vector<PointUnbalance>& unbalances) -> ComplexVector {
      return square(speed) * from_mark * unbalance_load(model.mesh(), unbalances);
    };
    const Index first = std::ssize(machine.rows);
    machine.as_found.segment(first, pickups.size()) =
        read(solver.solve(force_of(rig.unbalances) + bow) - slow_roll);
    for (Index p = 0; p < machine.influence.cols(); ++p) {
      machine.influence.col(p).segment(first, pickups.size()) =
          read(solver.solve(force_of({{rig.planes[p].position, rig.planes[p].radius}})));
    }
    for (const Pickup& pickup : pickups)
      machine.rows.push_back({.speed = Speed{speed}, .scale{{"SI", pickup.reads}}});
  }
  return machine;
}

inline ComplexVector weights_in(const Result& result) {
  return ComplexVector::NullaryExpr(std::ssize(result.corrections),
                                    [&](Index p) { return result.corrections[p].ideal; });
}

inline std::vector<Phasor> as_list(const ComplexVector& weights) { return {weights.begin(), weights.end()}; }

/// The share by which `weights` lower the machine's peak.
inline double fall_of_peak(const Sensitivity& machine, const ComplexVector& weights) {
  const Problem peak{.objective = Objective::min_max, .weights = row_weights(machine)};
  return 1 - peak.size_of(rows_of(machine).at(weights)) / peak.size_of(machine.as_found);
}

}  // namespace heavyspot
