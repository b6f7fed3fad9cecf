#include "app/load_job.h"

#include <fmt/core.h>

#include "app/measure_run.h"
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
  if (needs_of(file.job).model)
    at_place(path.string(), [&] { static_cast<void>(model_based::setup_of(file.job)); });
  return std::move(file.job);
}

}  // namespace heavyspot
