#include "app/rig_job.h"

#include "rotor/rig/virtual_rig.h"
#include "signal/recording.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot {

Job job_on(const Rig& rig, Method method) {
  Job job{.method = method,
          .geometry{.keyphase_angle = rig.keyphase.angle},
          .rotor = std::make_shared<Rotor>(rig.rotor)};
  job.calibration.mass = one_run::usual_mass_error;
  for (const RigSensor& sensor : rig.sensors) {
    job.sensors.push_back({.name = sensor.name,
                           .scale{sensor.unit},
                           .detector_is_stated = true,
                           .position = Length{sensor.pickup.position},
                           .direction = sensor.pickup.direction,
                           .runout = sensor.runout,
                           .target = sensor.pickup.target});
  }
  for (const RigPlane& plane : rig.planes)
    job.planes.push_back({plane.name, Length{plane.radius}, Length{plane.position}});
  return job;
}

Run run_on(Rig rig, const ComplexVector& weights, std::string name) {
  rig.weights.assign(weights.begin(), weights.end());
  VirtualRig source(rig);
  const auto samples = std::make_shared<Recording>(record(source));
  TrackOptions options{0,
                       {rig.keyphase.falling ? Edge::falling : Edge::rising, rig.keyphase.pulses_per_turn}};
  RunRecording recording{.samples = samples};
  for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
    options.channels.push_back(s + 1);
    recording.inputs.push_back({s, s + 1, {rig.sensors[s].unit}});
  }
  recording.track = std::make_shared<Track>(track_orders(*samples, options));
  const SteadyPart part = find_steady_part(*recording.track);
  Run run{.name = std::move(name), .weights = rig.weights, .recordings{recording}};
  for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
    const MeanVector vector = mean_vector(*recording.track, part.turns, s);
    const double to_si = rig.sensors[s].unit.in_si;
    run.readings.emplace_back(Reading{
        .value = to_si * vector.first, .speed = part.speed, .scatter = to_si * vector.scatter.value_or(0)});
  }
  return run;
}

}  // namespace heavyspot
