#include "balance/modal/modal_unbalance.h"

#include <algorithm>
#include <map>

#include "balance/influence/observations.h"
#include "balance/influence/speed_check.h"
#include "balance/solve/span.h"

namespace heavyspot::modal {
namespace {

/// A trial must move the readings by this share, and put this share of its mass into the mode.
constexpr double least_trial_effect = 0.1;
/// Of a reading: its repeatability, and what other modes add to it.
constexpr double reading_error = 0.04;

/// Over the sensors of one condition, each of which reads a + h × (the modal weight).
struct Sums {
  Phasor along;  ///< Σ h̄ a
  double effect = 0;
  double as_found = 0;
  double trial = 0;
  Dimension dimension = Dimension::length;
};

}  // namespace

std::optional<ModalUnbalance> from_trials(const Job& job, const Vector& effects, double least, double most) {
  std::map<std::string, Sums> conditions;
  for (const influence::RowData& data : influence::gather_rows(job)) {
    if (data.row.importance == 0 || !data.row.speed || data.row.speed->si < least ||
        data.row.speed->si > most)
      continue;
    Warnings slight;
    influence::check_speeds(job, data, slight);
    const Index count = std::ssize(data.observations);
    Residuals misses{ComplexMatrix::Ones(count, 2), ComplexVector(count)};
    double trial = 0;
    for (Index k = 0; k < count; ++k) {
      const auto weights = [&](Index n) {
        return ComplexVector::Map(data.observations[n].run->weights.data(), effects.size());
      };
      misses.matrix(k, 1) = effects.dot(weights(k));
      misses.offset(k) = job.sensors[*data.row.sensor].runout - data.observations[k].reading->value;
      const double change = std::abs(misses.matrix(k, 1) - misses.matrix(0, 1));
      if (change > 2 * least_trial_effect * effects.cwiseAbs().dot((weights(k) - weights(0)).cwiseAbs()))
        trial = std::max(trial, change);
    }
    if (trial == 0) continue;
    misses.matrix.col(1) /= trial;
    const ComplexVector fit = least_squares(misses).x;
    Sums& sums = conditions.try_emplace(data.row.condition, Sums{.dimension = data.row.scale.unit.dimension})
                     .first->second;
    if (sums.dimension != data.row.scale.unit.dimension) continue;  // Readings of two kinds do not add.
    sums.along += std::conj(fit(1) / trial) * fit(0);
    sums.effect += std::norm(fit(1) / trial);
    sums.as_found += std::norm(fit(0));
    sums.trial = std::max(sums.trial, trial);
  }
  if (conditions.empty()) return std::nullopt;
  const Sums& best =
      std::ranges::max_element(conditions, {}, [](const auto& entry) { return entry.second.effect; })->second;
  const double as_weight = std::sqrt(best.as_found / best.effect);
  if (!(best.trial > least_trial_effect * as_weight)) return std::nullopt;
  return ModalUnbalance{best.along / best.effect,
                        reading_error * as_weight * std::hypot(1, as_weight / best.trial)};
}

}  // namespace heavyspot::modal
