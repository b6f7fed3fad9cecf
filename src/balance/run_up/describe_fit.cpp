#include "balance/run_up/describe_fit.h"

#include <algorithm>

#include "balance/run_up/carried_weights.h"
#include "balance/solve/row_errors.h"
#include "core/statistics.h"
#include "rotor/campbell.h"

namespace heavyspot::run_up {
namespace {

/// A mode with more damping than this makes no peak.
constexpr double most_damping = 0.5;

std::vector<FoundCritical> criticals_of(const Rotor& rotor, SpeedRange swept) {
  if (swept.most < 1.01 * swept.least) return {};
  const RotorModel model(rotor, {.top_frequency = swept.most, .tolerance = 2e-4});
  const auto count =
      static_cast<int>(ModeFinder(model).up_to(1.3 * swept.most, swept.most, 2, 30).modes.size());
  std::vector<FoundCritical> found;
  for (const CriticalSpeed& critical :
       critical_speeds(model, campbell_diagram(model, swept.evenly(5), count))) {
    const double damping = critical.mode.damping_ratio();
    if (damping < most_damping)
      found.push_back({{critical.speed}, damping, name_of(critical.mode.whirl(), whirl_names)});
  }
  return found;
}

std::vector<model_based::FoundUnbalance> unbalances_of(const Job& job, const Fit& fit, const Candidate& best,
                                                       const Matrix& covariance) {
  const UnbalanceBasis& basis = fit.basis();
  const Index patterns = basis.patterns.cols();
  const Phasor factor = weight_factor(fit, best);
  const Phasor to_weights = std::polar(1.0, -*job.geometry.keyphase_angle) / factor;
  std::vector<model_based::FoundUnbalance> found;
  for (Index j = 0; j < std::ssize(basis.positions); ++j) {
    const Phasor amount = (basis.at_positions.row(j) * best.linear.head(patterns)).value();
    ComplexVector changes(patterns + 1);
    changes << basis.at_positions.row(j).transpose().cast<Phasor>(), -amount / factor;
    Eigen::Matrix2Xd parts(2, 2 * changes.size());
    for (Index k = 0; k < changes.size(); ++k)
      parts.middleCols<2>(2 * k) << changes(k).real(), -changes(k).imag(), changes(k).imag(),
          changes(k).real();
    Eigen::Matrix2d spread = parts * covariance.topLeftCorner(parts.cols(), parts.cols()) * parts.transpose();
    // What no pattern holds, no recording can show.
    spread.diagonal().array() +=
        square(best.unbalance_size) * std::max(1 - basis.at_positions.row(j).squaredNorm(), 0.0);
    found.push_back(model_based::unbalance_at(job, basis.positions[j], to_weights * amount));
    found.back().radius95 = std::abs(to_weights) * radius95(spread);
  }
  return found;
}

std::vector<ModelChange> changes_of(const Rotor& given, std::size_t pedestals_given, const Rotor& updated,
                                    double speed) {
  std::vector<ModelChange> changes{{"shaft, Young's modulus", "Pa", given.sections[0].material.youngs_modulus,
                                    updated.sections[0].material.youngs_modulus}};
  for (std::size_t i = 0; i < given.supports.size(); ++i) {
    const Support& support = given.supports[i];
    const Coefficients before = support.coefficients.at(speed);
    const Coefficients after = updated.supports[i].coefficients.at(speed);
    const auto add = [&](const std::string& what, const char* unit, bool is_given,
                         Eigen::Matrix2d Coefficients::*terms) {
      for (const int d : {0, 1}) {
        changes.push_back({support.name + ", " + what + (d == 0 ? " in x" : " in y"), unit,
                           is_given ? std::optional((before.*terms)(d, d)) : std::nullopt,
                           (after.*terms)(d, d)});
      }
    };
    add("stiffness", "N/m", support.stiffness_given, &Coefficients::stiffness);
    add("damping", "N s/m", support.damping_given, &Coefficients::damping);
    if (updated.supports[i].housing_mass > 0.03 * mass_properties(given).mass)
      changes.push_back(
          {support.name + ", housing mass", "kg", support.housing_mass, updated.supports[i].housing_mass});
  }
  for (std::size_t i = 0; i < given.pedestals.size(); ++i)
    changes.push_back({given.pedestals[i].name + ", mass", "kg",
                       i < pedestals_given ? std::optional(given.pedestals[i].mass.x()) : std::nullopt,
                       updated.pedestals[i].mass.x()});
  for (std::size_t i = 0; i < given.discs.size(); ++i)
    changes.push_back({given.discs[i].name + ", mass", "kg", given.discs[i].mass, updated.discs[i].mass});
  return changes;
}

std::vector<FittedCurve> curves_of(const Job& job, const Fit& fit, const Candidate& best) {
  const Observations& observations = fit.observations();
  const ComplexVector fitted = fit.fitted_rows(best);
  const ComplexVector measured = observations.values - observations.runout_in(observations.values - fitted);
  std::vector<FittedCurve> curves;
  for (const Passage& passage : observations.passages) {
    for (const Trace& trace : passage.traces) {
      FittedCurve& curve = curves.emplace_back(FittedCurve{passage.run, trace.sensor, passage.speeds});
      const int derivatives =
          derivatives_between(trace.pickup.reads, job.sensors[trace.sensor].scale.unit.dimension).value();
      for (Index w = 0; w < std::ssize(passage.speeds); ++w) {
        const Phasor to_shown = std::pow(Phasor(0, passage.speeds[w]), derivatives);
        curve.measured.push_back(to_shown * measured(trace.first_row + w));
        curve.fitted.push_back(to_shown * fitted(trace.first_row + w));
      }
    }
  }
  return curves;
}

}  // namespace

Findings describe_fit(const Job& job, const Fit& fit, const Candidate& best, const Matrix& covariance) {
  const SpeedRange swept = fit.rotor().swept();
  const auto updated = std::make_shared<const Rotor>(fit.rotor().updated(best.x));
  return {.least_speed{swept.least},
          .top_speed{swept.most},
          .misfit = fit.misfit(best),
          .strain = std::sqrt(best.strain_squared),
          .weight_effect = weights_differ(job) ? std::optional(weight_factor(fit, best)) : std::nullopt,
          .unbalances = unbalances_of(job, fit, best, covariance),
          .criticals = criticals_of(*updated, swept),
          .changes = changes_of(fit.rotor().start(), job.rotor->pedestals.size(), *updated,
                                (swept.least + swept.most) / 2),
          .curves = curves_of(job, fit, best),
          .updated = updated};
}

}  // namespace heavyspot::run_up
