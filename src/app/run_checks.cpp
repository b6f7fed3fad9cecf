#include "app/run_checks.h"

#include <fmt/core.h>

#include "core/text.h"
#include "signal/tracking/vector_warnings.h"

namespace heavyspot {

void require_live_sensors(const Job& job) {
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    for (const Run& run : job.runs) {
      const auto& quiet = run.readings[s];
      // A signal that is mostly 1X comes from the shaft, however small it is.
      if (!quiet || !quiet->other_rms || std::abs(quiet->value) > *quiet->other_rms) continue;
      for (const Run& other : job.runs) {
        const auto& loud = other.readings[s];
        if (other.condition != run.condition || !loud || loud->other_rms.value_or(0) <= 8 * *quiet->other_rms)
          continue;
        throw CannotAnswer(
            code::dead_channel,
            fmt::format("run {}: sensor {} gives only noise, and {:.0f} times less of it than in run {}: "
                        "check its cable and supply, and repeat the run",
                        in_quotes(run.name), in_quotes(job.sensors[s].name),
                        *loud->other_rms / *quiet->other_rms, in_quotes(other.name)));
      }
    }
  }
}

void require_slow(const Run& slow_roll, const std::vector<Run>& others) {
  for (std::size_t s = 0; s < slow_roll.readings.size(); ++s) {
    for (const Run& run : others) {
      const auto& slow = slow_roll.readings[s];
      const auto& fast = run.readings[s];
      if (!slow || !fast || !slow->speed || !fast->speed || slow->speed->si <= fast->speed->si / 2) continue;
      throw CannotAnswer(
          code::speed_mismatch,
          fmt::format(
              "the slow roll {} is at {:.0f} rpm and run {} at {:.0f} rpm, so it holds unbalance as well "
              "as runout: take it at under a fifth of the speed",
              in_quotes(slow_roll.name), rpm(*slow->speed), in_quotes(run.name), rpm(*fast->speed)));
    }
  }
}

}  // namespace heavyspot
