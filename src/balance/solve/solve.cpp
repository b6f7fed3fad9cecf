#include "balance/solve/solve.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "balance/place/room.h"
#include "balance/solve/robust.h"
#include "balance/solve/worst_case.h"
#include "core/text.h"

namespace heavyspot {
namespace {

/// A row over its limit by less than this share meets it.
constexpr double limit_rounding = 1e-5;

void pose_rows(const SolveOptions& options, const Sensitivity& machine, Problem& problem) {
  problem.weights = row_weights(machine);
  problem.per_limit.setZero(problem.weights.size());
  std::map<std::string_view, Index> first_rows;
  for (Index i = 0; i < problem.weights.size(); ++i) {
    const Row& row = machine.rows[i];
    if (const auto limit = limit_on(row, options.limits)) problem.per_limit(i) = 1 / *limit;
    const bool chosen = row.sensor && std::ranges::count(options.minimise, *row.sensor) > 0;
    if (!options.minimise.empty() && !chosen) problem.weights(i) = 0;
    problem.sensor_of.push_back(first_rows.try_emplace(row.name, i).first->second);
  }
  if (options.objective == Objective::least_weight) problem.weights = problem.per_limit;
  if (problem.weights.isZero(0)) {
    throw CannotAnswer(code::not_enough_data,
                       "no reading counts in the objective: take runs with the sensors that "
                       "it names, or give a sensor an importance above 0");
  }
}

/// The planes whose weights are open. The others have theirs in the problem's origin.
std::vector<Index> open_planes(const Job& job, const std::vector<Room>& rooms, const HeldWeights& held,
                               Problem& problem) {
  std::vector<Index> open;
  problem.origin.resize(std::ssize(rooms));
  for (Index p = 0; p < std::ssize(rooms); ++p) {
    const auto locked = !held.empty() && held[p] ? held[p] : job.planes[p].locked;
    problem.origin(p) = locked.value_or(total_weight(rooms[p].kept));
    if (!locked && rooms[p].mass > 0) open.push_back(p);
  }
  return open;
}

Residuals pose_loads(const Job& job, const std::vector<Room>& rooms, const ComplexMatrix& directions) {
  const Index planes = directions.rows();
  Residuals loads{ComplexMatrix::Identity(planes, planes), ComplexVector(planes)};
  Vector per_limit = Vector::Zero(planes);
  for (Index p = 0; p < planes; ++p) {
    loads.offset(p) = -rooms[p].base;
    if (!directions.row(p).isZero(0)) per_limit(p) = 1 / (job.planes[p].leverage() * rooms[p].mass);
  }
  return loads.weighted(per_limit);
}

/// Planes are told apart by every row that the objective counts or a limit holds.
Vector telling_weights(const Sensitivity& machine, const Problem& problem) {
  if (problem.objective == Objective::robust)
    return without_outsized_rows(problem.weights, machine.influence);
  if (problem.per_limit.isZero(0) || problem.objective == Objective::least_weight) return problem.weights;
  Sensitivity counted{.rows = machine.rows, .as_found = machine.as_found, .influence = machine.influence};
  for (Index i = 0; i < problem.weights.size(); ++i) {
    if (problem.weights(i) == 0) counted.rows[i].importance = problem.per_limit(i) > 0 ? 1 : 0;
  }
  return row_weights(counted);
}

Warnings dependence_warnings(const Job& job, const Independence& found) {
  Warnings warnings;
  for (const auto& [plane, own_share, most_alike] : found.dropped) {
    const std::string name = in_quotes(job.planes[plane].name);
    const std::string reason =
        most_alike
            ? fmt::format(
                  "plane {} acts too much like the others, above all {} ({:.0f} % of its effect is its own)",
                  name, in_quotes(job.planes[*most_alike].name), 100 * own_share)
            : fmt::format("plane {} moves no reading that counts", name);
    warnings.push_back(
        {code::planes_not_independent,
         reason + ", so it gets no weight. To use it, add a sensor or a speed that tells it apart"});
  }
  if (found.rows_repeat) {
    warnings.push_back(
        {code::planes_not_independent,
         fmt::format("the readings tell apart only {} of the {} planes' effects, so the planes share "
                     "the lightest weights that correct those. Add a sensor or a speed to do better",
                     found.directions.cols(), job.planes.size())});
  }
  return warnings;
}

void solve_robustly(const Sensitivity& machine, Solution& solution) {
  const Problem& problem = solution.problem;
  const Index readings = (problem.weights.array() != 0).count();
  if (readings < problem.directions.cols() + 2) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("to tell which sensor is bad takes two more readings than planes, and there are {} "
                    "for {}: add sensors or speeds, or choose least-squares",
                    readings, problem.directions.cols()));
  }
  RobustFit fit = fit_robustly(problem, rows_of(machine));
  std::vector<std::string> names;
  for (Index i = 0; i < fit.trust.size(); ++i) {
    const std::string& name = machine.rows[i].name;
    if (fit.trust(i) < 0.5 && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (!names.empty()) {
    solution.warnings.push_back(
        {code::reading_discounted,
         fmt::format("the readings of {} disagree with the rest and were set aside: check the "
                     "sensor, its cable and its mounting, as the vibration there may be real",
                     list_of(names))});
  }
  solution.weights = std::move(fit.weights);
  solution.trust = std::move(fit.trust);
}

void require_limits_met(const Sensitivity& machine, const Solution& solution) {
  const Problem& problem = solution.problem;
  if (problem.per_limit.isZero(0)) return;
  const bool worst_case = problem.objective == Objective::worst_case;
  const ComplexVector left =
      worst_case ? worst_residuals(machine, solution.weights) : rows_of(machine).at(solution.weights);
  Index worst = 0;
  const double share = left.cwiseAbs().cwiseProduct(problem.per_limit).maxCoeff(&worst);
  if (share <= 1 + limit_rounding) return;
  const Row& row = machine.rows[worst];
  throw CannotAnswer(
      code::limit_unreachable,
      fmt::format("no weights meet the vibration limits: the best leave {} at {}, against {}. Raise the "
                  "limits by {} %, allow more mass, or add a plane{}",
                  row.scale.show(std::abs(left(worst))), in_quotes(row.name),
                  row.scale.show(1 / problem.per_limit(worst)), std::ceil(100 * (share - 1)),
                  solution.dropped.empty() ? "" : " that acts unlike the others"));
}

/// Takes out the solver's last digits, so that no weight passes its limit and an idle plane gets exactly
/// none.
void tidy_weights(const Job& job, const std::vector<Room>& rooms, Solution& solution) {
  const ComplexVector& origin = solution.problem.origin;
  const double negligible = 1e-7 * (solution.weights - origin).norm();
  for (Index p = 0; p < origin.size(); ++p) {
    const Plane& plane = job.planes[p];
    Phasor& weight = solution.weights(p);
    if (std::abs(weight - origin(p)) <= negligible) weight = origin(p);
    const double most = plane.leverage() * rooms[p].mass;
    const double load = std::abs(weight - rooms[p].base);
    if (plane.locked || load < (1 - limit_rounding) * most) continue;
    if (load > most && weight != origin(p)) weight = rooms[p].base + most / load * (weight - rooms[p].base);
    solution.warnings.push_back(
        {code::mass_limited,
         fmt::format("plane {} is at its max_mass of {}, which leaves more vibration", in_quotes(plane.name),
                     show(plane.max_mass, job.conventions.mass_unit))});
  }
}

}  // namespace

std::optional<double> limit_on(const Row& row, const VibrationLimits& limits) {
  return row.kind == Row::Kind::vibration && row.sensor && !limits.empty() ? limits[*row.sensor]
                                                                           : std::nullopt;
}

Problem Solution::as_trusted() const {
  Problem trusted = problem;
  trusted.weights = problem.weights.cwiseProduct(trust);
  return trusted;
}

Solution solve(const Job& job, const Sensitivity& machine, const HeldWeights& held) {
  std::vector<Room> rooms;
  rooms.reserve(job.planes.size());
  for (std::size_t p = 0; p < job.planes.size(); ++p) rooms.push_back(room_in(job, p));
  Solution solution{.trust = Vector::Ones(machine.as_found.size())};
  Problem& problem = solution.problem;
  problem.objective = job.solve.objective;
  pose_rows(job.solve, machine, problem);
  const Independence independence =
      test_independence(machine, telling_weights(machine, problem), open_planes(job, rooms, held, problem),
                        job.solve.independence);
  problem.directions = independence.directions;
  problem.loads = pose_loads(job, rooms, problem.directions);
  solution.dropped = independence.dropped;
  solution.warnings = dependence_warnings(job, independence);

  switch (problem.objective) {
    case Objective::robust: solve_robustly(machine, solution); break;
    case Objective::worst_case: solution.weights = minimise_worst_case(problem, machine); break;
    default: solution.weights = optimise(problem, rows_of(machine));
  }
  require_limits_met(machine, solution);
  tidy_weights(job, rooms, solution);
  return solution;
}

}  // namespace heavyspot
