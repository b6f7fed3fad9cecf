#include "balance/run_up/trust.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "balance/run_up/carried_weights.h"
#include "balance/solve/solve.h"
#include "balance/solve/uncertainty.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::run_up {
namespace {

constexpr Code poor_fit{"poor-fit"};
constexpr Code below_critical{"below-critical"};
constexpr Code unbalance_uncertain{"unbalance-uncertain"};
constexpr Code housing_not_modelled{"housing-not-modelled"};
constexpr Code sensor_not_used{"sensor-not-used"};

constexpr double misfit_refused = 0.10;
constexpr double misfit_warned = 0.03;
constexpr double strain_refused = 7;
constexpr double strain_warned = 5;
constexpr double assured_refused = 0.6;
constexpr double assured_refused_below_critical = 0.8;
constexpr double assured_warned = 0.88;

/// Below the first critical, displacement over Ω² only grows.
bool passed_a_critical(const Sensitivity& machine, double top_speed) {
  double at_top = 0;
  double largest = 0;
  for (Index i = 0; i < machine.as_found.size(); ++i) {
    const double speed = machine.rows[i].speed->si;
    if (machine.rows[i].sensor) continue;
    const double relative = std::abs(machine.as_found(i)) / square(speed);
    largest = std::max(largest, relative);
    if (speed == top_speed) at_top = std::max(at_top, relative);
  }
  return at_top < 0.7 * largest;
}

/// Judged on the weights that the planes would take if nothing limited them, so that a job's own objective
/// and limits do not decide whether its recording can be trusted.
double assured_share(const Job& job, const Sensitivity& machine) {
  Job free{.sensors = job.sensors, .runs = {job.runs[0]}, .solve{.objective = Objective::min_max}};
  for (const Plane& plane : job.planes) free.planes.push_back({plane.name});
  const Solution solution = solve(free, machine);
  const auto fall = [&](const Residuals& rows) {
    return 1 - solution.problem.size_of(rows.at(solution.weights)) / solution.problem.size_of(rows.offset);
  };
  const double predicted = fall(rows_of(machine));
  std::vector<double> falls;
  for (const Residuals& rows : plausible_machines(machine)) falls.push_back(fall(rows));
  return predicted > 0 ? std::clamp(quantile(falls, 0.1) / predicted, 0.0, 1.0) : 0;
}

}  // namespace

std::vector<std::size_t> sensors_by_misfit(const Fit& fit, const Candidate& best) {
  std::map<std::size_t, double> squares;
  for (Index i = 0; i < best.residual.size(); ++i)
    squares[fit.observations().sensor_of[i]] += std::norm(best.residual(i));
  std::vector<std::size_t> sensors;
  sensors.reserve(squares.size());
  for (const auto& entry : squares) sensors.push_back(entry.first);
  std::ranges::stable_sort(sensors, std::greater(), [&](std::size_t s) { return squares[s]; });
  return sensors;
}

bool is_suspect(const Fit& fit, const Candidate& best) {
  return fit.misfit(best) > misfit_warned || best.strain_squared > square(strain_warned);
}

Warnings check_fit(const Job& job, const Fit& fit, const Candidate& best) {
  const double misfit = fit.misfit(best);
  const double strain = std::sqrt(best.strain_squared);
  const std::string remedy =
      "check each sensor's position, direction, sign and gain, and the rotor's dimensions and masses";
  if (misfit <= misfit_refused && strain > strain_refused) {
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format(
            "the model explains the recording only after moving {:.0f} standard deviations from what the job "
            "gives, so something is described wrongly: {}. Leave out a bearing's stiffness if it is a guess",
            strain, remedy));
  }
  if (!is_suspect(fit, best)) return {};
  if (misfit <= misfit_warned) {
    return {{poor_fit,
             fmt::format("the model had to move {:.1f} standard deviations from what the job gives, as it "
                         "does when a mass or a diameter is wrong, which scales the weights: {}, and come up "
                         "to speed with care",
                         strain, remedy)}};
  }
  const std::string finding = fmt::format(
      "the best model leaves {:.0f} % of the recording unexplained{}", 100 * misfit,
      misfit < 1 && job.sensors.size() > 1
          ? ", most at sensor " + in_quotes(job.sensors[sensors_by_misfit(fit, best).front()].name)
          : "");
  if (misfit > misfit_refused) {
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format("{}: {}. If they are right, the machine is not linear or not like its model: use trial "
                    "weights, with method = \"influence\"",
                    finding, remedy));
  }
  return {{poor_fit, fmt::format("{}: {}, and come up to speed with care", finding, remedy)}};
}

Warnings check_certainty(const Job& job, const Sensitivity& machine, Findings& findings) {
  findings.assured = assured_share(job, machine);
  const double top_rpm = rpm(findings.top_speed);
  const bool passed = passed_a_critical(machine, findings.top_speed.si) || !findings.criticals.empty();
  const std::string doubt =
      fmt::format("only {:.0f} % of the predicted fall is assured", 100 * findings.assured);
  const std::string speeds =
      top_rpm < 1.01 * rpm(findings.least_speed)
          ? fmt::format("at {:.0f} rpm", top_rpm)
          : fmt::format("from {:.0f} to {:.0f} rpm", rpm(findings.least_speed), top_rpm);
  if (!passed && findings.assured < assured_refused_below_critical) {
    throw CannotAnswer(below_critical,
                       fmt::format("{} the run passed no critical speed, and {}: record a run through "
                                   "the critical, or add a run with a trial weight",
                                   speeds, doubt));
  }
  const std::string remedy =
      "add a sensor near a disc, run to a higher speed, or add a run with a trial weight";
  if (findings.assured < assured_refused) {
    throw CannotAnswer(
        unbalance_uncertain,
        fmt::format("the recording leaves the unbalance so uncertain that {}: {}", doubt, remedy));
  }
  if (!passed) {
    return {{below_critical,
             fmt::format("the run passed no critical speed, so the weights hold only {}: "
                         "once they are fitted, record a run over a wider range and add it to the job",
                         speeds)}};
  }
  if (findings.assured >= assured_warned) return {};
  return {{unbalance_uncertain, doubt + ": expect to trim after the check run"}};
}

Warnings check_sensors(const Job& job, const model_based::Setup& setup) {
  std::vector<std::string> forces;
  std::vector<std::string> on_housings;
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const Sensor& sensor = job.sensors[s];
    if (sensor.importance > 0 && !is_fitted(sensor)) forces.push_back(sensor.name);
    if (!is_fitted(sensor) || setup.pickups[s].target == Target::shaft) continue;
    const std::vector<std::size_t> bearings = bearings_at(setup.rotor, setup.pickups[s].position);
    if (!bearings.empty() && !setup.rotor.supports[bearings[0]].on) on_housings.push_back(sensor.name);
  }
  Warnings warnings;
  if (!forces.empty())
    warnings.push_back(
        {sensor_not_used, "this method fits motion and not force, so it leaves out " + list_of(forces)});
  if (!on_housings.empty() && !weights_differ(job)) {
    warnings.push_back(
        {housing_not_modelled, fmt::format("the rotor file has no pedestal at {}, so the shaft is taken to "
                                           "move as the housing does. That suits "
                                           "rolling bearings; with softer ones the weights come out too "
                                           "light until a check run corrects them",
                                           list_of(on_housings))});
  }
  return warnings;
}

}  // namespace heavyspot::run_up
