#include "balance/modal/estimate.h"

#include <fmt/format.h>

#include <algorithm>

#include "balance/influence/observations.h"
#include "balance/modal/modal_unbalance.h"
#include "balance/model_based/real_modes.h"
#include "balance/run_up/estimate.h"
#include "balance/solve/row_errors.h"
#include "balance/solve/solve.h"
#include "balance/sweep/at_speeds.h"
#include "balance/sweep/sweep_vectors.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::modal {
namespace {

/// Modes are balanced up to this multiple of the top speed, and from runs within this ratio of their
/// critical.
constexpr double near_critical = 1.25;

double top_speed_of(const Job& job) {
  double top = 0;
  for (const Run& run : job.runs) {
    for (const auto& reading : run.readings)
      top = std::max(top, reading && reading->speed ? reading->speed->si : 0);
  }
  if (top > 0) return top;
  throw BadInput(code::missing_key,
                 "method \"modal\" needs the speed of each run's readings, such as speed = \"2900 rpm\"");
}

/// A row for each mode, scaled to 1 at the plane where it is largest, and then for force and moment: what 1
/// kg in each plane adds to it.
Matrix plane_effects(const model_based::Setup& setup, const Matrix& shapes, bool with_rigid) {
  Matrix effects(shapes.cols() + (with_rigid ? 2 : 0), shapes.rows());
  for (Index r = 0; r < shapes.cols(); ++r) {
    Index largest = 0;
    shapes.col(r).cwiseAbs().maxCoeff(&largest);
    effects.row(r) = shapes.col(r) / shapes(largest, r);
  }
  const double centre = mass_properties(setup.rotor).centre;
  for (Index p = 0; p < effects.cols(); ++p) {
    if (with_rigid)
      effects.col(p).tail<2>() << 1, 2 * (setup.planes[p].position - centre) / setup.rotor.length();
    effects.col(p) *= std::abs(setup.planes[p].unbalance_per_kg);
  }
  return effects;
}

std::vector<WeightSet> weight_sets(const Matrix& effects, const Vector& criticals) {
  constexpr double most_leverage = 100;
  const Matrix sets = model_based::pseudo_inverse(effects);
  if (!(effects * sets).isIdentity(1e-6) ||
      !(sets.norm() * effects.norm() < most_leverage * effects.rows())) {
    throw CannotAnswer(code::planes_not_independent,
                       "the planes cannot move each mode on its own: put them near the modes' "
                       "largest deflections and away from their nodes, or balance fewer modes");
  }
  std::vector<WeightSet> all;
  for (Index r = 0; r < criticals.size(); ++r) {
    const Vector masses =
        sets.col(r) / std::ranges::max(sets.col(r), {}, [](double mass) { return std::abs(mass); });
    all.push_back({{criticals(r)}, {masses.begin(), masses.end()}});
  }
  return all;
}

[[noreturn]] void ask_for_trial(const Job& job, const WeightSet& set, Index mode) {
  std::vector<std::string> parts;
  parts.reserve(job.planes.size());
  for (std::size_t p = 0; p < job.planes.size(); ++p)
    parts.push_back(fmt::format("{:.3f} in {}", set.masses[p], in_quotes(job.planes[p].name)));
  throw CannotAnswer(
      code::not_enough_data,
      fmt::format(
          "no trial moves mode {} clearly: near {:.0f} rpm, take a run as found and one with weights in the "
          "ratio {}, all "
          "at one angle and negative ones opposite. Or record a run-up through it, with no trial weights",
          mode + 1, rpm(set.critical), fmt::join(parts, ", ")));
}

void measure_by_trials(const Job& job, const std::vector<WeightSet>& sets, Sensitivity& machine) {
  const Index unknowns = 2 * machine.influence.cols() + 2;
  machine.row_covariance.assign(machine.rows.size(), Matrix::Zero(unknowns, unknowns));
  for (Index r = 0; r < std::ssize(sets); ++r) {
    const double speed = sets[r].critical.si;
    const double least =
        std::max(speed / near_critical, r > 0 ? std::sqrt(speed * sets[r - 1].critical.si) : 0);
    const double most =
        std::min(speed * near_critical,
                 r + 1 < std::ssize(sets) ? std::sqrt(speed * sets[r + 1].critical.si) : HUGE_VAL);
    const auto found = from_trials(job, machine.influence.row(r).real(), least, most);
    if (!found) ask_for_trial(job, sets[r], r);
    machine.as_found(r) = found->amount;
    machine.row_covariance[r].diagonal().head<2>().setConstant(square(found->error));
  }
}

/// Weights that quiet the fitted rotor cancel the unbalance of each mode in its range.
void measure_by_run_up(const Sensitivity& fitted, Index modes, Sensitivity& machine) {
  const Vector scale = row_weights(fitted);
  const auto modal_unbalance = [&](const ComplexVector& weights) -> ComplexVector {
    return -machine.influence.topRows(modes) * weights;
  };
  const auto cancelling = [&](const ComplexVector& rows) {
    return least_squares(Residuals{fitted.influence, rows}.weighted(scale)).x;
  };
  const ComplexVector weights = cancelling(fitted.as_found);
  machine.as_found.head(modes) = modal_unbalance(weights);
  for (const ComplexMatrix& error : fitted.shared_errors) {
    ComplexMatrix& own =
        machine.shared_errors.emplace_back(ComplexMatrix::Zero(machine.influence.rows(), error.cols()));
    own.col(0).head(modes) = modal_unbalance(cancelling(error * with_as_found(weights)));
  }
  append(machine.warnings, fitted.warnings);
}

Estimate with_modes_of(const Job& job, const Rotor& rotor, double reach) {
  const model_based::Setup setup = model_based::setup_of(job);
  const model_based::RealModes modes = real_modes(job, setup, rotor, reach);
  const std::size_t count = modes.speeds.size();
  const bool with_rigid = job.modes.keeps_rigid_balance.value_or(job.planes.size() >= count + 2);
  const std::size_t needed = count + (with_rigid ? 2 : 0);
  if (job.planes.size() < needed) {
    throw CannotAnswer(
        code::planes_not_independent,
        fmt::format("balancing {} modes{} takes {} planes, and the job has {}: add planes, or lower count "
                    "under [modes]",
                    count, with_rigid ? " with the low-speed balance kept" : "", needed, job.planes.size()));
  }
  const Matrix effects = plane_effects(setup, modes.at_planes, with_rigid);
  Sensitivity machine{.as_found = ComplexVector::Zero(effects.rows()),
                      .influence = effects.cast<Phasor>(),
                      .is_modelled = true,
                      .warnings = modes.warnings};
  for (std::size_t r = 0; r < needed; ++r) {
    machine.rows.push_back({.kind = Row::Kind::mode_unbalance,
                            .name = r < count    ? fmt::format("mode {}", r + 1)
                                    : r == count ? "added force"
                                                 : "added moment",
                            .scale{parse_unit("g mm", Dimension::unbalance)}});
  }
  return {std::move(machine), Findings{weight_sets(effects, modes.speeds), with_rigid}};
}

}  // namespace

Estimate estimate(const Job& job, const Progress& progress) {
  if (has_sweeps(job) && !influence::weights_differ(job)) {
    const Estimate fitted = run_up::estimate(job, progress);
    const auto& fit = std::get<run_up::Findings>(fitted.findings);
    Estimate found = with_modes_of(job, *fit.updated, fit.top_speed.si);
    measure_by_run_up(fitted.machine, std::ssize(std::get<Findings>(found.findings).sets), found.machine);
    return found;
  }
  const Job steady = has_sweeps(job) ? at_common_speeds(job) : job;
  Estimate found =
      with_modes_of(job, *job.rotor, (has_sweeps(job) ? 1 : near_critical) * top_speed_of(steady));
  auto& findings = std::get<Findings>(found.findings);
  findings.is_from_trials = true;
  measure_by_trials(steady, findings.sets, found.machine);
  return found;
}

}  // namespace heavyspot::modal
