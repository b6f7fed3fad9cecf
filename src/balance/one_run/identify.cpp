#include "balance/one_run/identify.h"

#include <fmt/core.h>

#include "balance/one_run/checks.h"
#include "balance/one_run/free_rotor.h"
#include "balance/one_run/supports.h"
#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot::one_run {
namespace {

using model_based::Setup;

/// With the rigid prior the sensors are still checked against the bending, for a shaft of any likely
/// stiffness.
constexpr double any_bending_error = 0.5;
/// Stray unbalance is not chased with weights whose effect is under this share of the planes' own.
constexpr double least_effect_share = 0.03;
/// One standard deviation of the vibration left, as a share of the first run's.
constexpr double most_doubtful_share = 0.45;
constexpr double notable_doubtful_share = 0.08;
constexpr double advised_amplification = 0.4;

/// Planes × sites: the weights that do the most like a unit of unbalance at each site.
ComplexMatrix equivalents(const Fit& fit, const ComplexMatrix& influence) {
  const std::vector<double> planes = plane_positions(fit.input().setup);
  const Index count = std::ssize(planes);
  const ComplexMatrix effects = sensor_weights(fit.input().job).asDiagonal() * influence;
  const double hold = least_effect_share * effects.leftCols(count).norm();
  ComplexMatrix shares = lever_rule(planes, fit.sites());
  shares.leftCols(count).setIdentity();
  for (Index j = count; j < shares.cols(); ++j) {
    const Residuals misses{effects.leftCols(count), -effects.col(j)};
    shares.col(j) = least_squares(misses.followed_by(
                                      {hold * ComplexMatrix::Identity(count, count), -hold * shares.col(j)}))
                        .x;
  }
  return shares;
}

/// A shaft that hardly bends needs no more than force and moment balance, which gives two planes.
Prior choose_prior(const Fit& fit) {
  const FitInput& input = fit.input();
  if (input.job.one_run.prior != Prior::automatic) return input.job.one_run.prior;
  const double bent = fit.by_doubt(0, bending).cwiseProduct(sensor_weights(input.job)).norm();
  return input.setup.planes.size() == 2 && bent < 0.02 ? Prior::rigid : Prior::flexible;
}

void add_errors(const ComplexVector& of_unbalance, const ComplexVector& of_vibration, KnownUnbalance& known) {
  for (ComplexMatrix* errors : {&known.errors, &known.vibration_errors})
    errors->conservativeResize(Eigen::NoChange, errors->cols() + 1);
  known.errors.rightCols<1>() = of_unbalance;
  known.vibration_errors.rightCols<1>() = of_vibration;
}

/// Cancelling force and moment leaves whatever else bends the shaft, so that too bears on the vibration.
void take_rigid_answer(const Fit& fit, const ComplexMatrix& in_planes, KnownUnbalance& known) {
  const ComplexVector rigid = in_planes.lazyProduct(fit.unbalance());
  known.errors = fit.errors_of(in_planes);
  add_errors(ComplexVector::Zero(rigid.size()), known.as_found - rigid, known);
  known.as_found = rigid;
}

/// For one mode, inertia force over unbalance force is r² / (1 − r²), at r times its critical speed.
void measure_amplification(const Fit& fit, const ComplexMatrix& in_planes, const KnownUnbalance& known,
                           Findings& findings) {
  const Job& job = fit.input().job;
  const ComplexMatrix by_readings = in_planes.lazyProduct(fit.loads_by_readings(0).topRows(in_planes.cols()));
  const ComplexMatrix effects = sensor_weights(job).asDiagonal() * known.influence;
  const ComplexVector inertia =
      effects.lazyProduct(by_readings.lazyProduct(fit.by_doubt(0, all_masses)).eval());
  const ComplexVector unbalance = effects.lazyProduct((known.as_found + weights_in(job.runs.front())).eval());
  findings.amplification = inertia.norm() / unbalance.norm();
  const double ratio = 1 + inertia.dot(unbalance).real() / inertia.squaredNorm();
  if (findings.amplification > 1 && ratio > 0.25) findings.critical = {findings.speed.si * std::sqrt(ratio)};
}

std::string lower_speed_advice(const Findings& findings) {
  if (!findings.critical) return "";
  const double advised =
      rpm(*findings.critical) * std::sqrt(advised_amplification / (1 + advised_amplification));
  return fmt::format(
      "At {:.0f} rpm, with a critical speed near {:.0f} rpm, an error in the rotor's masses is magnified "
      "{:.1f} times: "
      "take the run below about {:.0f} rpm",
      rpm(findings.speed), std::round(rpm(*findings.critical) / 10) * 10, findings.amplification,
      std::round(advised / 10) * 10);
}

/// Sets the doubtful share.
Warnings judge_certainty(const Job& job, Identified& found) {
  const double share = found.findings.doubtful_share = doubtful_share(job, found.known);
  const std::string advice = lower_speed_advice(found.findings);
  if (!(share < most_doubtful_share)) {
    throw CannotAnswer(
        code::too_uncertain,
        fmt::format(
            "the errors of the sensors and the rotor file could well leave {:.0f} % of the vibration, or add "
            "to it. {}. "
            "Probes at the heavy discs help, as do slow-roll vectors, and a run with any known weight",
            std::min(100.0, 200 * share),
            advice.empty() ? "Record for longer, or where the unbalance shows more" : advice));
  }
  if (advice.empty() || share < notable_doubtful_share ||
      job.calibration.mass * found.findings.amplification < share / 3)
    return {};
  return {{code::near_critical, fmt::format("the weights may leave {:.0f} % of the vibration. {}, or fit "
                                            "these weights and add that run to the "
                                            "job, which measures the error",
                                            200 * share, advice)}};
}

/// τ = m a − F (Zhong et al., equation 4), with the housing's motion as all the sensors show it.
ComplexMatrix bearing_forces(const Fit& fit, const ComplexMatrix& loads, const Findings& findings) {
  const FitInput& input = fit.input();
  const Rotor& rotor = input.setup.rotor;
  const std::size_t last = input.runs.size() - 1;
  ComplexMatrix map(findings.supports.size(), loads.cols());
  for (Index k = 0; k < map.rows(); ++k) {
    const std::size_t s = findings.supports[k].sensor;
    double mass = 0;
    for (const std::size_t i : supports_under(rotor, input.setup.pickups[s].position)) {
      const Support& support = rotor.supports[i];
      mass += support.carries ? rotor.pedestals[*support.carries].mass.mean() : support.housing_mass;
    }
    map.row(k) =
        -mass * square(input.runs[last].speed) * fit.outputs(last).row(loads.cols() + s).lazyProduct(loads);
    map(k, s) -= 1;
  }
  return map;
}

}  // namespace

Identified identify(const Job& job) {
  const Setup setup = model_based::setup_of(job);
  const bool asks_rigid = job.one_run.prior == Prior::rigid;
  if (asks_rigid && job.planes.size() != 2) {
    throw BadInput(code::bad_value, fmt::format("prior = \"rigid\" balances a force and a moment, which "
                                                "takes two planes, not {}: leave the prior out",
                                                job.planes.size()));
  }
  const Fit flexible({job, setup, steady_runs(job, setup), Prior::flexible,
                      asks_rigid ? any_bending_error : job.one_run.bending_error});
  require_consistent(flexible);

  const ComplexVector per_kg = unbalance_per_kg(setup);
  const ComplexMatrix influence = influence_of_sites(flexible);
  ComplexMatrix in_planes = per_kg.cwiseInverse().asDiagonal() * equivalents(flexible, influence);
  Identified found{.findings{
      choose_prior(flexible), {flexible.input().runs.front().speed}, 0, {}, measure_supports(flexible, 0)}};
  KnownUnbalance& known = found.known;
  known.as_found = in_planes.lazyProduct(flexible.unbalance());
  known.vibration_errors = known.errors = flexible.errors_of(in_planes);
  known.influence = influence.leftCols(per_kg.size()) * per_kg.asDiagonal();
  known.left = influence.lazyProduct(flexible.unbalance()) - known.influence.lazyProduct(known.as_found);
  measure_amplification(flexible, in_planes, known, found.findings);

  const ComplexMatrix flexible_in_planes = in_planes;
  std::optional<Fit> rigid;
  if (found.findings.prior == Prior::rigid) {
    rigid.emplace(FitInput{job, setup, flexible.input().runs, Prior::rigid, flexible.input().bending_error});
    in_planes = per_kg.cwiseInverse().asDiagonal() * lever_rule(plane_positions(setup), rigid->sites());
    take_rigid_answer(*rigid, in_planes, known);
  }
  static_cast<void>(judge_certainty(job, found));  // Too near a critical, no gain is worth suspecting.
  const ComplexVector correction = -per_kg.cwiseProduct(known.as_found);
  const ComplexVector by_gain = flexible_in_planes.lazyProduct(error_from_gain(flexible, correction));
  add_errors(by_gain, by_gain, known);
  found.warnings = judge_certainty(job, found);
  if (rigid) require_safe_if_shaft_bends(flexible, correction);

  const Fit& chosen = rigid ? *rigid : flexible;
  const ComplexMatrix loads = chosen.loads_by_readings(job.runs.size() - 1);
  found.unbalance_by_readings = in_planes.lazyProduct(loads.topRows(in_planes.cols()));
  found.unbalance_offset = known.as_found + weights_in(job.runs.back()) -
                           found.unbalance_by_readings.lazyProduct(chosen.input().runs.back().values);
  found.bearing_force_by_readings = bearing_forces(chosen, loads, found.findings);
  return found;
}

}  // namespace heavyspot::one_run
