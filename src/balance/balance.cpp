#include "balance/balance.h"

#include "balance/influence/estimate.h"
#include "balance/solve/row_errors.h"
#include "balance/solve/solve.h"
#include "balance/solve/span.h"

namespace heavyspot {

Result balance(const Job& job, const Progress& /*progress*/) {
  Result result{.machine = influence::estimate(job), .warnings = job.warnings};
  const Sensitivity& machine = result.machine;
  const Solution solution = solve(job, machine);
  append(result.warnings, machine.warnings);
  append(result.warnings, solution.warnings);
  for (const Phasor weight : solution.weights) result.corrections.push_back({weight});
  for (const DependentPlane& dropped : solution.dropped) result.corrections[dropped.plane].is_dropped = true;
  const ComplexVector after = Residuals{machine.influence, machine.as_found}.at(solution.weights);
  for (Index i = 0; i < after.size(); ++i) {
    result.predicted.push_back(
        {after(i), radius95(full_covariance(machine, i, with_as_found(solution.weights)))});
  }
  return result;
}

}  // namespace heavyspot
