#include "app/load_job.h"

#include <fmt/core.h>

#include "app/measure_run.h"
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
  }
}

}  // namespace

Job load_job(const Path& path, const Progress& progress) {
  JobFile file = read_job_file(path);
  JobTracker tracker(file, progress);
  for (const RunInput& input : file.runs) {
    Run run = measure_run(input, tracker, file.job);
    if (input.is_slow_roll) {
      take_as_runout(run, file.job.sensors);
    } else {
      file.job.runs.push_back(std::move(run));
    }
  }
  return std::move(file.job);
}

}  // namespace heavyspot
