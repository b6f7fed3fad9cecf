#include "balance/rig_job.h"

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

Run swept_run(Rig rig, std::vector<Phasor> weights, double from_s) {
  weights.resize(rig.planes.size());
  rig.weights = weights;
  VirtualRig source(rig);
  for (double frames = 0; frames < from_s * rig.rate_hz;) frames += source.next()->frames;
  const auto samples = std::make_shared<Recording>(record(source));
  TrackOptions options{0,
                       {rig.keyphase.falling ? Edge::falling : Edge::rising, rig.keyphase.pulses_per_turn}};
  RunRecording recording{.name = "rig", .samples = samples, .is_sweep = true};
  for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
    options.channels.push_back(s + 1);
    recording.inputs.push_back({s, s + 1, {rig.sensors[s].unit}});
  }
  recording.track = std::make_shared<Track>(track_orders(*samples, options));
  return {.name = "run",
          .weights = std::move(weights),
          .readings = std::vector<std::optional<Reading>>(rig.sensors.size()),
          .recordings{recording}};
}

Run run_on(const Rig& rig, const ComplexVector& weights, std::string name) {
  Run run = swept_run(rig, {weights.begin(), weights.end()});
  run.name = std::move(name);
  RunRecording& recording = run.recordings.front();
  recording.is_sweep = false;
  const SteadyPart part = find_steady_part(*recording.track);
  for (std::size_t s = 0; s < rig.sensors.size(); ++s) {
    const MeanVector vector = mean_vector(*recording.track, part.turns, s);
    const double to_si = rig.sensors[s].unit.in_si;
    run.readings[s] = Reading{
        .value = to_si * vector.first, .speed = part.speed, .scatter = to_si * vector.scatter.value_or(0)};
  }
  return run;
}

}  // namespace heavyspot
