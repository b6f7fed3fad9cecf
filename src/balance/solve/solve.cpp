#include "balance/solve/solve.h"

#include <fmt/core.h>

#include <numeric>

#include "balance/solve/span.h"
#include "core/text.h"

namespace heavyspot {

Solution solve(const Job& job, const Sensitivity& machine) {
  const Vector weights = row_weights(machine);
  std::vector<Index> planes(job.planes.size());
  std::iota(planes.begin(), planes.end(), 0);
  const Independence independence = test_independence(machine, weights, planes, std::nullopt);
  const Residuals rows = Residuals{machine.influence, machine.as_found}.weighted(weights);
  const ComplexVector none = ComplexVector::Zero(std::ssize(planes));
  const ComplexVector best = least_squares(rows.along(none, independence.directions)).x;

  Solution solution{independence.directions.lazyProduct(best), independence.dropped};
  for (const DependentPlane& dropped : solution.dropped) {
    solution.warnings.push_back(
        {code::planes_not_independent,
         fmt::format("only {:.0f} % of the effect of plane {} is its own, so it gets no weight",
                     100 * dropped.own_share, in_quotes(job.planes[dropped.plane].name))});
  }
  return solution;
}

}  // namespace heavyspot
