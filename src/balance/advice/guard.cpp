#include "balance/advice/guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"

namespace heavyspot {
namespace {

/// Vibration counts as worse when it is this many times what it was.
constexpr double clearly_worse = 1.1;
constexpr double chance_refused = 0.2;
constexpr double chance_warned = 0.05;
constexpr double times_trial_refused = 30;
constexpr double times_trial_warned = 6;
constexpr double least_useful_fall = 0.1;

void check_gain(const Problem& problem, const Solution& solution, const Residuals& rows,
                const ComplexVector& weights, Warnings& warnings) {
  const double before = problem.size_of(rows.offset);
  const double best = problem.size_of(rows.at(solution.weights));
  if (best <= (1 - least_useful_fall) * before) return;
  if (!solution.dropped.empty() && problem.loads.size() == 0) {
    throw CannotAnswer(
        code::planes_not_independent,
        "the planes act so much alike that only large opposed weights would lower the vibration, and the "
        "readings cannot support those: try a plane farther from the others, or add a sensor or a speed");
  }
  if (problem.size_of(rows.at(weights)) > before) return;
  warnings.push_back(
      {code::little_gain,
       fmt::format("these weights lower the vibration by only {:.0f} %: unless a limit holds them back, "
                   "its cause lies in another plane or is not unbalance",
                   100 * (1 - best / before))});
}

void check_chance_of_harm(const Problem& problem, const ComplexVector& weights,
                          const std::vector<Residuals>& plausible, Warnings& warnings) {
  const auto is_made_worse = [&](const Residuals& rows) {
    return problem.size_of(rows.at(weights)) > clearly_worse * problem.size_of(rows.at(problem.origin));
  };
  const double chance =
      std::ranges::count_if(plausible, is_made_worse) / std::max(1.0, 1.0 * plausible.size());
  if (chance <= chance_warned) return;
  const std::string finding = fmt::format(
      "the measurements are so uncertain that the weights have a {:.0f} % chance of raising the vibration",
      100 * chance);
  if (chance > chance_refused) {
    throw CannotAnswer(
        code::may_do_harm,
        finding +
            ": check that each run lists its weights rightly, then measure for longer or repeat "
            "the runs. If the vibration is already at the level of the noise, leave the rotor as it is");
  }
  warnings.push_back({code::may_do_harm, finding + ": come up to speed with care, and take a check run"});
}

/// A fit may raise a small reading to lower a large one, but should leave none above the worst as found.
void check_rows(const Sensitivity& machine, const Problem& problem, const ComplexVector& after,
                Warnings& warnings) {
  std::map<Dimension, double> worst_before;
  for (Index i = 0; i < after.size(); ++i) {
    double& worst = worst_before[machine.rows[i].scale.unit.dimension];
    worst = std::max(worst, std::abs(machine.as_found(i)));
  }
  Index risen = -1;
  double most = clearly_worse;
  for (Index i = 0; i < after.size(); ++i) {
    const double times = std::abs(after(i)) / worst_before[machine.rows[i].scale.unit.dimension];
    if (machine.rows[i].kind != Row::Kind::vibration || !(times > most)) continue;
    most = times;
    risen = i;
  }
  const auto shown = [&](Index i, double size) { return machine.rows[i].scale.show(size); };
  if (risen >= 0) {
    warnings.push_back(
        {code::vibration_rises,
         fmt::format("{} is predicted to rise from {} to {}, above anything as found: if that matters, give "
                     "it a limit or more importance",
                     in_quotes(machine.rows[risen].name), shown(risen, std::abs(machine.as_found(risen))),
                     shown(risen, std::abs(after(risen))))});
  }
  Index over = 0;
  if (after.cwiseAbs().cwiseProduct(problem.per_limit).maxCoeff(&over) > 1.001) {
    warnings.push_back({code::limit_exceeded,
                        fmt::format("the ideal weights meet the limits, but as placed they leave {} at {}, "
                                    "against {}: allow finer sizes, or lower the limit a little",
                                    shown(over, std::abs(after(over))), in_quotes(machine.rows[over].name),
                                    shown(over, 1 / problem.per_limit(over)))});
  }
}

}  // namespace

Warnings guard(const Sensitivity& machine, const Solution& solution, const ComplexVector& weights,
               const std::vector<Residuals>& plausible) {
  const Problem problem = solution.as_trusted();
  const Residuals rows = rows_of(machine);
  Warnings warnings;
  const double untouched = problem.size_of(rows.at(problem.origin));
  // To meet a limit, the readings that the objective counts may have to rise.
  const bool must_rise =
      problem.size_of(rows.at(solution.weights)) > untouched * (1 + 1e-6) && !problem.per_limit.isZero(0);
  if (!must_rise) {
    if (problem.size_of(rows.at(weights)) > untouched * (1 + 1e-6)) {
      throw CannotAnswer(code::may_do_harm,
                         "the closest weights that can be fitted would raise the vibration: allow smaller "
                         "stock sizes, more holes or more mass");
    }
    check_chance_of_harm(problem, weights, plausible, warnings);
  }
  if (problem.per_limit.isZero(0)) check_gain(problem, solution, rows, weights, warnings);
  check_rows(machine, problem, rows.at(weights), warnings);
  return warnings;
}

Warnings guard_beyond_trials(const Job& job, const ComplexVector& weights) {
  Warnings warnings;
  for (std::size_t p = 0; p < job.planes.size() && !job.coefficients; ++p) {
    double tried = 0;
    for (const Run& run : job.runs) tried = std::max(tried, std::abs(run.weights[p]));
    const double times = std::abs(weights(p)) / tried;
    if (job.planes[p].locked || tried == 0 || times <= times_trial_warned) continue;
    const std::string finding =
        fmt::format("the weight for plane {} comes to {:.0f} times the heaviest tried there",
                    in_quotes(job.planes[p].name), times);
    if (times > times_trial_refused) {
      throw CannotAnswer(code::beyond_trials,
                         finding +
                             ", far beyond what the runs can vouch for: take a trial three times as heavy, "
                             "or give the plane a max_mass");
    }
    warnings.push_back(
        {code::beyond_trials,
         finding + ": it is safer to fit half of every correction, and add that run to the job"});
  }
  return warnings;
}

}  // namespace heavyspot
