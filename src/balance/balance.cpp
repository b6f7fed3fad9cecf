#include "balance/balance.h"

#include "balance/advice/guard.h"
#include "balance/place/drilling.h"
#include "balance/place/place.h"
#include "balance/solve/uncertainty.h"
#include "balance/sweep/sweep_vectors.h"

namespace heavyspot {
namespace {

/// Runs `then` on the job's estimate, once the last runs have been checked against those before them.
template <class Then>
Result with_checked_estimate(const Job& job, const Progress& progress, const Then& then) {
  std::optional<CheckRun> check;
  if (job.method == Method::influence && !has_sweeps(job))
    check = check_last_runs(job, [](const Job& earlier) { return estimate_machine(earlier).machine; });
  Result result = then(estimate_machine(job, progress));
  if (check) append(result.warnings, check->warnings);
  result.check_run = std::move(check);
  return result;
}

Result result_from(const Job& job, Estimate estimate) {
  Result result{.machine = std::move(estimate.machine),
                .findings = std::move(estimate.findings),
                .warnings = job.warnings};
  append(result.warnings, result.machine.warnings);
  return result;
}

void predict_and_judge(const Job& job, const Problem& problem, const ComplexVector& weights,
                       const std::vector<Residuals>& plausible, Result& result) {
  result.predicted = predict(result.machine, weights);
  const double before = problem.size_of(result.machine.as_found);
  if (before > 0) result.reduction = 1 - problem.size_of(rows_of(result.machine).at(weights)) / before;
  Verdict verdict = judge({job, result.machine, plausible, last_weights(job), weights});
  result.verdict = std::move(verdict.criteria);
  append(result.warnings, verdict.warnings);
}

StaticCouple static_and_couple(const std::vector<Plane>& planes, const ComplexVector& weights) {
  const double leverage =
      planes[0].radius && planes[1].radius ? planes[1].radius->si / planes[0].radius->si : 1;
  return {weights(0) + leverage * weights(1), (weights(0) - leverage * weights(1)) / 2.0};
}

}  // namespace

Result answer(const Job& job, Estimate estimate, const Progress& progress) {
  Result result = result_from(job, std::move(estimate));
  const Solution solution = solve(job, result.machine);
  Placed placed = place(job, result.machine, solution);
  for (std::size_t p = 0; p < job.planes.size(); ++p)
    require_drillable(job.planes[p], placed.placements[p].added);
  const ComplexVector weights = placed.weights();
  const std::vector<Residuals> plausible = plausible_machines(result.machine);
  append(result.warnings, solution.warnings);
  append(result.warnings, placed.warnings);
  append(result.warnings, guard(result.machine, solution, weights, plausible));
  if (learns_from_trials(job.method)) append(result.warnings, guard_beyond_trials(job, weights));

  const std::vector<ComplexVector> samples = plausible_weights(solution.problem, plausible, progress);
  for (Index p = 0; p < weights.size(); ++p) {
    const double radius = radius95(samples, solution.weights, ComplexVector::Unit(weights.size(), p));
    result.corrections.push_back({placed.ideal(p), radius, false, std::move(placed.placements[p])});
  }
  for (const DependentPlane& dropped : solution.dropped) {
    result.corrections[dropped.plane].is_dropped =
        placed.ideal(dropped.plane) == solution.problem.origin(dropped.plane);
  }
  if (weights.size() == 2) result.static_couple = static_and_couple(job.planes, placed.ideal);
  predict_and_judge(job, solution.as_trusted(), weights, plausible, result);
  return result;
}

Result balance(const Job& job, const Progress& progress) {
  return with_checked_estimate(job, progress,
                               [&](Estimate estimate) { return answer(job, std::move(estimate), progress); });
}

Result what_if(const Job& job, const std::vector<Pieces>& pieces, const Progress& progress) {
  return with_checked_estimate(job, progress, [&](Estimate estimate) {
    Result result = result_from(job, std::move(estimate));
    ComplexVector weights(std::ssize(pieces));
    for (Index p = 0; p < weights.size(); ++p) {
      weights(p) = total_weight(pieces[p]);
      result.corrections.push_back(
          {.ideal = weights(p), .placement{.added = pieces[p], .weight = weights(p)}});
    }
    const Problem measure{.objective = job.solve.objective, .weights = row_weights(result.machine)};
    predict_and_judge(job, measure, weights, plausible_machines(result.machine), result);
    return result;
  });
}

}  // namespace heavyspot
