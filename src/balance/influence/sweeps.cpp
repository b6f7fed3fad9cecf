#include "balance/influence/sweeps.h"

#include <set>

#include "balance/advice/check_run.h"
#include "balance/influence/estimate.h"
#include "balance/sweep/at_speeds.h"

namespace heavyspot::influence {

Sensitivity estimate_from_sweeps(const Job& job) {
  const Job steady = at_common_speeds(job);
  const std::optional<CheckRun> check = check_last_runs(steady, estimate);
  Sensitivity machine = estimate(steady);
  for (Row& row : machine.rows) row.condition = condition_without_speed(row.condition);
  // What is said of one speed would be said of a hundred.
  std::set<std::string_view> said;
  std::erase_if(machine.warnings, [&](const Warning& warning) {
    return warning.message.find(speed_mark) != std::string::npos && !said.insert(warning.code.name).second;
  });
  if (check) append(machine.warnings, check->warnings);
  return machine;
}

}  // namespace heavyspot::influence
