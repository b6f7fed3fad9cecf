#include "balance/advice/check_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "balance/advice/slips.h"
#include "balance/influence/observations.h"
#include "balance/solve/solve.h"
#include "core/text.h"

namespace heavyspot {
namespace {

constexpr int most_checked = 4;
/// The 95 % radius of the check run's own readings, as a share of them.
constexpr double reading_radius = 0.05;
/// A miss is more than this many times the 95 % radius, and more than a share of the predicted change.
constexpr double beyond_radius = 1.3;
constexpr double notable_share = 0.05;
/// Only so large a miss is put down to a slip, and only to one that leaves under a third of it.
constexpr double gross_share = 0.25;
constexpr double left_by_slip = 1.0 / 3;

ComplexVector weights_of(const Run& run) {
  return ComplexVector::Map(run.weights.data(), std::ssize(run.weights));
}

std::optional<Sensitivity> estimate_from(Job job, std::size_t runs, const Estimator& estimate) {
  job.runs.resize(runs);
  try {
    return estimate(job);
  } catch (const CannotAnswer&) {
    return std::nullopt;  // Then the run is a trial, and checks nothing.
  }
}

/// The readings of some runs, matched with the rows that predict them.
struct Matched {
  std::vector<Index> rows;
  std::vector<Phasor> values;
  Vector scale;  ///< Of every row of the machine

  template <class Measure>
  [[nodiscard]] double norm_of(const Measure& measure) const {
    double sum = 0;
    for (std::size_t k = 0; k < rows.size(); ++k)
      sum += std::norm(scale(rows[k]) * measure(rows[k], values[k]));
    return std::sqrt(sum);
  }
  [[nodiscard]] double miss_of(const ComplexVector& predicted) const {
    return norm_of([&](Index i, Phasor value) { return value - predicted(i); });
  }
};

Matched match_readings(const Job& job, std::span<const Run> runs, const Sensitivity& machine) {
  Matched matched{.scale = row_weights(machine)};
  for (const Run& run : runs) {
    for (Index i = 0; i < std::ssize(machine.rows); ++i) {
      const Row& row = machine.rows[i];
      if (!row.sensor || !row.has_phase || row.condition != run.condition || matched.scale(i) == 0) continue;
      const auto& reading = run.readings[*row.sensor];
      if (!reading || (!reading->has_phase && reading->value != 0.0)) continue;
      if (row.speed && reading->speed && std::abs(reading->speed->si / row.speed->si - 1) > 0.025) continue;
      matched.rows.push_back(i);
      matched.values.push_back(reading->value - job.sensors[*row.sensor].runout);
    }
  }
  return matched;
}

/// What is left of the miss if every angle in the job runs the other way.
double miss_if_mirrored(Job job, std::size_t first, const Estimator& estimate, const Matched& matched) {
  for (Run& run : job.runs) {
    for (Phasor& weight : run.weights) weight = std::conj(weight);
  }
  const auto machine = estimate_from(job, first, estimate);
  if (!machine || machine->as_found.size() != matched.scale.size()) return HUGE_VAL;
  return matched.miss_of(rows_of(*machine).at(weights_of(job.runs[first])));
}

void refuse_if_slip(const Job& job, std::size_t first, const Estimator& estimate, const Residuals& rows,
                    const Matched& matched, double miss) {
  std::vector<std::pair<double, std::string>> slips;
  for (const Slip& slip :
       likely_slips(job.planes, weights_of(job.runs[first]), weights_of(job.runs[first - 1]))) {
    slips.emplace_back(matched.miss_of(rows.at(slip.weights)), slip.description);
  }
  std::ranges::stable_sort(slips, {}, &std::pair<double, std::string>::first);
  const double mirrored = miss_if_mirrored(job, first, estimate, matched);
  const double enough =
      std::min(left_by_slip * miss, 2 * std::min(mirrored, slips.front().first) + 0.05 * miss);
  std::string causes;
  for (std::size_t k = 0; k < std::min<std::size_t>(3, slips.size()) && slips[k].first <= enough; ++k) {
    causes += (k > 0 ? ", or if " : "") + slips[k].second;
  }
  const std::string finding = fmt::format("run {} is far from its prediction, but just as it would be if",
                                          in_quotes(job.runs[first].name));
  if (mirrored <= enough) {
    const bool is_with = job.conventions.weight_angles == WeightAngles::with_rotation;
    throw CannotAnswer(
        code::convention_mirrored,
        fmt::format("{} the job's conventions were mirrored: either the instrument's phase is not {}, or the "
                    "weight angles "
                    "are not counted {} rotation. Find out which, change that one key under [conventions], "
                    "and keep every run{}",
                    finding, name_of(job.conventions.phase, sense_names), is_with ? "with" : "against",
                    causes.empty() ? ""
                                   : ". It would also be so if " + causes +
                                         "; then list the weights as they really were"));
  }
  if (causes.empty()) return;
  throw CannotAnswer(code::weight_misplaced,
                     fmt::format("{} {}: look at the rotor, and list that run's weights as they really were",
                                 finding, causes));
}

/// Whether the weights did what was predicted but for one factor, as on a nonlinear machine.
Warning explain_miss(const CheckRun& check, const Residuals& rows, const ComplexVector& predicted,
                     const Matched& matched) {
  Residuals misses{ComplexMatrix(std::ssize(matched.rows), 1), ComplexVector(std::ssize(matched.rows))};
  for (Index k = 0; k < misses.size(); ++k) {
    const Index i = matched.rows[k];
    misses.matrix(k, 0) = matched.scale(i) * (predicted(i) - rows.offset(i));
    misses.offset(k) = matched.scale(i) * (rows.offset(i) - matched.values[k]);
  }
  const ComplexVector gain = least_squares(misses).x;
  const std::string cause = misses.at(gain).norm() > matched.miss_of(predicted) / 2
                                ? "No one slip explains it, which points to a nonlinear machine (looseness, "
                                  "a rub) or one that changed (load, temperature, a moved sensor)"
                                : fmt::format(
                                      "The weights had {:.2f} times their predicted effect, turned by "
                                      "{:.0f}°, which points to a nonlinear machine (looseness, "
                                      "a rub, oil-film bearings), or to a wrong mass, radius or angle",
                                      std::abs(gain(0)), std::abs(degrees(std::arg(gain(0)))));
  return {code::check_run_missed,
          fmt::format(
              "run {} missed its prediction by {:.0f} % of the predicted change. {}. The answer fits all the "
              "runs, and is the less sure for it",
              in_quotes(check.name), 100 * check.miss, cause)};
}

std::optional<CheckRun> check_runs(const Job& job, std::size_t first, std::size_t end,
                                   const Estimator& estimate) {
  const ComplexVector weights = weights_of(job.runs[first]);
  const auto machine = weights.isZero(0) ? std::nullopt : estimate_from(job, first, estimate);
  if (!machine) return std::nullopt;
  const Matched matched = match_readings(job, std::span(job.runs).subspan(first, end - first), *machine);
  const Residuals rows = rows_of(*machine);
  const ComplexVector values = rows.at(weights);
  const double change = matched.norm_of([&](Index i, Phasor) { return values(i) - rows.offset(i); });
  if (change == 0) return std::nullopt;

  const std::vector<Prediction> predicted = predict(*machine, weights);
  const double miss = matched.miss_of(values);
  const double radius = matched.norm_of([&](Index i, Phasor value) {
    return std::hypot(predicted[i].radius95, reading_radius * std::abs(value));
  });
  CheckRun check{.name = job.runs[end - 1].name, .miss = miss / change};
  for (std::size_t k = 0; k < matched.rows.size(); ++k) {
    check.readings.push_back({machine->rows[matched.rows[k]], matched.values[k], predicted[matched.rows[k]]});
  }
  check.agrees = miss <= beyond_radius * radius || check.miss <= notable_share;
  if (check.agrees) return check;
  if (check.miss > gross_share) refuse_if_slip(job, first, estimate, rows, matched, miss);
  check.warnings.push_back(explain_miss(check, rows, values, matched));
  return check;
}

}  // namespace

std::optional<CheckRun> check_last_runs(const Job& job, const Estimator& estimate) {
  // Runs in a row with the same weights, at several speeds or loads, are one check.
  std::vector<std::size_t> starts;
  for (std::size_t r = 1; r < job.runs.size(); ++r) {
    if (!influence::carry_same_weights(job.runs[r], job.runs[r - 1])) starts.push_back(r);
  }
  starts.push_back(job.runs.size());
  std::optional<CheckRun> check;
  for (std::size_t k = std::max(0L, std::ssize(starts) - 1 - most_checked); k + 1 < starts.size(); ++k) {
    std::optional<CheckRun> next = check_runs(job, starts[k], starts[k + 1], estimate);
    // A run that missed still bends the fit, so its warning outlives it.
    if (next && check)
      next->warnings.insert(next->warnings.begin(), check->warnings.begin(), check->warnings.end());
    if (next || (check && check->warnings.empty())) check = std::move(next);
  }
  return check;
}

}  // namespace heavyspot
