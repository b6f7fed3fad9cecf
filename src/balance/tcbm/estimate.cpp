#include "balance/tcbm/estimate.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/sweep/measured_peak.h"
#include "balance/sweep/sweep_vectors.h"
#include "balance/tcbm/identify.h"
#include "core/statistics.h"

namespace heavyspot::tcbm {
namespace {

constexpr Code model_unchecked{"model-unchecked"};
constexpr double most_misfit = 0.7;
/// The least error of each part of an unbalance, as a share of the largest: mode shapes are taken on trust.
constexpr double least_error = 0.15;

/// Whether the last run's highest peak is under a quarter of the first's.
bool has_gone_quiet(const Job& job) {
  const Job compensated = with_slow_roll(job);
  double before = 0;
  double after = 0;
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const auto first = measured_peak(compensated, compensated.runs.front(), s);
    const auto last = last_peak(compensated, s);
    if (!first || !last) return false;
    before = std::max(before, first->size);
    after = std::max(after, last->size);
  }
  return after < before / 4;
}

}  // namespace

Estimate estimate(const Job& job) {
  Warnings warnings;
  Findings findings = identify(job, warnings);
  if (findings.misfit > most_misfit && has_gone_quiet(job)) {
    // What is left is mostly noise, and says only that the earlier runs were right.
    Job earlier = job;
    earlier.runs.pop_back();
    return estimate(earlier);
  }
  if (findings.misfit > most_misfit) {
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format(
            "{:.0f} % of the identified force is not that of an unbalance: check the modal data and the "
            "sensors' directions, or use method = \"run-up\", which fits the model too",
            100 * findings.misfit));
  }
  const Index planes = std::ssize(job.planes);
  Sensitivity machine{.as_found = ComplexVector(planes),
                      .influence = ComplexMatrix::Zero(planes, planes),
                      .warnings = std::move(warnings)};
  const double error = std::hypot(least_error, findings.misfit / 2) * std::ranges::max(findings.sizes);
  for (Index p = 0; p < planes; ++p) {
    machine.rows.push_back({.kind = Row::Kind::plane_unbalance,
                            .name = job.planes[p].name,
                            .scale{parse_unit("g mm", Dimension::unbalance)}});
    machine.as_found(p) = findings.unbalances[p].amount;
    machine.influence(p, p) = job.planes[p].radius->si;
    machine.row_covariance.emplace_back(Matrix::Zero(2 * planes + 2, 2 * planes + 2))
        .diagonal()
        .head<2>()
        .setConstant(square(error));
  }
  add_calibration_errors(job.calibration, job.sensors.size(), machine);
  machine.warnings.push_back(
      {model_unchecked,
       "this method takes the mode shapes on trust, and can raise the vibration when the probes are "
       "near nodes: method = \"run-up\" does better from the same recording"});
  if (std::ssize(findings.modes) < planes) {
    machine.warnings.push_back(
        {code::planes_not_independent,
         fmt::format("{} planes share {} mode{}, so their unbalances are the smallest that explain the run",
                     planes, findings.modes.size(), findings.modes.size() == 1 ? "" : "s")});
  }
  return {std::move(machine), std::move(findings)};
}

}  // namespace heavyspot::tcbm
