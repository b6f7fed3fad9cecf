#include "app/measure_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "balance/method_needs.h"
#include "core/text.h"
#include "signal/broadband.h"
#include "signal/recording.h"
#include "signal/tone.h"
#include "signal/tracking/sweep.h"
#include "signal/tracking/vector_warnings.h"

namespace heavyspot {
namespace {

Reading reading_of(const Track& track, const SteadyPart& part, std::size_t channel, const MeanVector& vector,
                   Phasor factor) {
  Reading reading{.value = factor * vector.first, .speed = part.speed};
  if (vector.scatter) reading.scatter = std::abs(factor) * *vector.scatter;
  if (const auto slope = change_with_speed(track, part.speed, channel))
    reading.change_with_speed = factor * *slope;
  return reading;
}

SteadyPart steady_part_of(const Track& track, std::optional<Speed> speed) {
  SteadyPart part = find_steady_part(track, speed);
  if (part.is_held || part.turns.size() >= 8) return part;
  throw CannotAnswer(code::speed_mismatch,
                     fmt::format("the speed is never held, and only {} turns are near {:.0f} rpm: "
                                 "record a few seconds at one speed",
                                 part.turns.size(), rpm(part.speed)));
}

/// Whether weights have already taken away most of what this sensor read, leaving little but noise at 1X.
bool is_much_reduced(const Job& job, const Run& run, std::size_t sensor) {
  // A first trial is a guess, so a 1X that vanishes with it is more likely a fault than luck.
  const bool is_trial =
      job.method == Method::influence && !job.coefficients && job.runs.size() <= job.planes.size();
  const double size = std::abs(run.readings[sensor]->value);
  return std::ranges::any_of(job.runs, [&](const Run& earlier) {
    const auto& before = earlier.readings[sensor];
    return earlier.condition == run.condition && before && std::abs(before->value) > 2 * size &&
           !(is_trial && std::abs(before->value) > 20 * size);
  });
}

void take_steady_readings(TrackedRecording& recording, const std::vector<std::size_t>& sensors,
                          const RunInput& input, const Job& job, Run& run) {
  const Track& track = recording.track;
  Warnings& warnings = recording.warnings;
  const SteadyPart part = steady_part_of(track, input.speed);
  append(warnings, speed_warnings(track, part));
  for (std::size_t c = 0; c < sensors.size(); ++c) {
    const Sensor& sensor = job.sensors[sensors[c]];
    const MeanVector vector = mean_vector(track, part.turns, c);
    const Phasor factor =
        calibration_factor(recording.calibrations[c], sensor.scale.unit.dimension, part.speed);
    run.readings[sensors[c]] = reading_of(track, part, c, vector, factor);
    if (sensor.importance == 0) continue;
    if (const auto dropout = dropout_warning(track, part, c, sensor.name))
      throw CannotAnswer(dropout->code, dropout->message);
    run.readings[sensors[c]]->other_rms =
        std::abs(factor) * vector.rms * std::sqrt(1 - vector.first_share() * vector.first_share());
    if (job.verdict.zones) {
      const SteadySpan span{track.turns[part.turns.front()].time_s, track.turns[part.turns.back()].time_s,
                            part.speed};
      run.readings[sensors[c]]->broadband = broadband_velocity(
          *recording.source, recording.options.channels[c], recording.calibrations[c], span);
    }
    append(warnings, signal_warnings(vector, sensor.name));
    if (vector.rms == 0) run.readings[sensors[c]].reset();  // A dead channel's zero is no reading.
    if (vector.rms == 0 || input.is_slow_roll || is_much_reduced(job, run, sensors[c])) continue;
    append(warnings, diagnosis_warnings(vector, sensor.name));
  }
}

void measure_amplitudes(const Path& path, const std::vector<std::size_t>& sensors, const RunInput& input,
                        JobTracker& tracker, Job& job, Run& run) {
  const TrackedRecording recording = tracker.open_untracked(path, input, sensors);
  append(job.warnings, recording.warnings, path.filename().string());
  for (std::size_t c = 0; c < sensors.size(); ++c) {
    const Sensor& sensor = job.sensors[sensors[c]];
    if (sensor.importance == 0) continue;
    const std::size_t channel = recording.options.channels[c];
    const Tone tone = at_place(fmt::format("{}, sensor {}", path.string(), in_quotes(sensor.name)),
                               [&] { return measure_tone(*recording.source, channel, input.speed.value()); });
    const double factor =
        std::abs(calibration_factor(recording.calibrations[c], sensor.scale.unit.dimension, tone.speed));
    Reading& reading = run.readings[sensors[c]].emplace(
        Reading{factor * tone.amplitude, false, tone.speed, factor * tone.scatter});
    if (job.verdict.zones)
      reading.broadband = broadband_velocity(*recording.source, channel, recording.calibrations[c],
                                             {0, unlimited, tone.speed});
  }
}

bool is_used_as_sweep(const MethodNeeds& needs, const RunInput& input, const Track& track) {
  if (input.is_slow_roll) return false;
  return needs.sweeps || (needs.takes_sweeps && input.is_sweep.value_or(!input.speed && is_sweep(track)));
}

void check_signals(TrackedRecording& recording, const std::vector<std::size_t>& sensors, const Job& job) {
  for (std::size_t c = 0; c < sensors.size(); ++c) {
    const Sensor& sensor = job.sensors[sensors[c]];
    if (sensor.importance > 0) append(recording.warnings, signal_warnings(recording.track, c, sensor.name));
  }
}

void measure_recording(const Path& path, const std::vector<std::size_t>& sensors, const RunInput& input,
                       JobTracker& tracker, Job& job, Run& run) {
  if (tracker.does_without_keyphase(input))
    return measure_amplitudes(path, sensors, input, tracker, job, run);
  TrackedRecording recording = tracker.track(path, input, sensors);
  const MethodNeeds needs = needs_of(job);
  RunRecording kept{.name = path.filename().string(),
                    .is_sweep = is_used_as_sweep(needs, input, recording.track)};
  if (kept.is_sweep) {
    check_signals(recording, sensors, job);
  } else {
    at_place(path.string(), [&] { take_steady_readings(recording, sensors, input, job, run); });
  }
  append(job.warnings, recording.warnings, fmt::format("run {}, {}", in_quotes(run.name), kept.name));
  for (std::size_t c = 0; c < sensors.size(); ++c)
    kept.inputs.push_back({sensors[c], recording.options.channels[c], recording.calibrations[c]});
  if (needs.samples) {
    recording.source->rewind();
    kept.samples = std::make_shared<Recording>(record(*recording.source));
  }
  kept.track = std::make_shared<Track>(std::move(recording.track));
  run.recordings.push_back(std::move(kept));
}

}  // namespace

Run measure_run(const RunInput& input, JobTracker& tracker, Job& job) {
  std::map<Path, std::vector<std::size_t>> sensors_in;
  for (std::size_t s = 0; s < input.recordings.size(); ++s) {
    if (input.recordings[s]) sensors_in[*input.recordings[s]].push_back(s);
  }
  Run run = input.run;
  for (const auto& entry : sensors_in) {
    at_place("run " + in_quotes(run.name),
             [&] { measure_recording(entry.first, entry.second, input, tracker, job, run); });
  }
  for (std::size_t s = 0; s < input.broadband.size(); ++s) {
    if (auto& reading = run.readings[s]; reading && input.broadband[s])
      reading->broadband = input.broadband[s];
  }
  return run;
}

}  // namespace heavyspot
