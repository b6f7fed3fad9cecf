#include "app/load_job.h"

#include <fmt/core.h>

#include "app/measure_run.h"
#include "app/run_checks.h"
#include "balance/method_needs.h"
#include "balance/model_based/setup.h"
#include "core/text.h"
#include "formats/job_file.h"

namespace heavyspot {
namespace {

void take_as_runout(const Run& slow_roll, std::vector<Sensor>& sensors) {
  for (std::size_t s = 0; s < sensors.size(); ++s) {
    const auto& reading = slow_roll.readings[s];
    if (!reading) continue;
    if (sensors[s].runout != 0.0 || (!reading->has_phase && reading->value != 0.0)) {
      throw BadInput(code::bad_value,
                     fmt::format("run {}: sensor {} takes one slow-roll vector, with its phase",
                                 in_quotes(slow_roll.name), in_quotes(sensors[s].name)));
    }
    sensors[s].runout = reading->value;
    sensors[s].runout_is_typed = !slow_roll.is_recorded(s);
  }
}

Job measure_job(const Path& path, JobFile file, const Progress& progress) {
  JobTracker tracker(file, progress);
  std::vector<Run> slow_rolls;
  for (const RunInput& input : file.runs) {
    Run run = measure_run(input, tracker, file.job);
    (input.is_slow_roll ? slow_rolls : file.job.runs).push_back(std::move(run));
  }
  if (file.job.runs.empty())
    throw CannotAnswer(code::not_enough_data, "there is only a slow roll: take a run at speed, as found");
  for (const Run& slow_roll : slow_rolls) {
    require_slow(slow_roll, file.job.runs);
    take_as_runout(slow_roll, file.job.sensors);
  }
  require_live_sensors(file.job);
  if (needs_of(file.job).model)
    at_place(path.string(), [&] { static_cast<void>(model_based::setup_of(file.job)); });
  return std::move(file.job);
}

/// Only its readings and weights are wanted, so its own method, and any history of its own, are left aside.
PastJob load_past_job(const Path& path, const Path& folder) {
  JobFile file = read_job_file(path);
  file.job.method = Method::influence;
  Job job = measure_job(path, std::move(file), {});
  for (Run& run : job.runs) run.recordings.clear();
  return {path.lexically_proximate(folder).string(), std::make_shared<Job>(std::move(job))};
}

}  // namespace

Job load_job(const Path& path, const Progress& progress) {
  JobFile file = read_job_file(path);
  const std::vector<Path> history = file.job.method == Method::history ? file.history : std::vector<Path>();
  Job job = measure_job(path, std::move(file), progress);
  for (const Path& past : history) {
    progress("Reading the past jobs", 1.0 * job.history.size() / history.size());
    job.history.push_back(at_place("history", [&] { return load_past_job(past, path.parent_path()); }));
  }
  return job;
}

}  // namespace heavyspot
