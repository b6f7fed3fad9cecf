#include "balance/solve/independence.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "balance/solve/row_errors.h"
#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot {
namespace {

constexpr double darlow_share = 0.2;
constexpr double least_share_when_measured = 0.01;
constexpr double clear_of_noise = 5;

/// The rms error in a plane's own effect, which is the effect of the weights in `mix`. A shared error that
/// only turns or scales the other planes' effects takes nothing from it.
double noise_of_own_effect(const Sensitivity& machine, const Vector& weights, const Span& others,
                           const ComplexVector& mix) {
  double variance = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    variance += square(weights(i)) * own_covariance(machine, i, mix).trace();
  }
  for (const ComplexMatrix& error : machine.shared_errors) {
    variance += others.split(weights.asDiagonal() * error.lazyProduct(mix)).own.squaredNorm();
  }
  return std::sqrt(variance);
}

ComplexMatrix unit_directions(Index count, std::vector<Index> planes) {
  std::ranges::sort(planes);
  ComplexMatrix directions = ComplexMatrix::Zero(count, std::ssize(planes));
  for (Index k = 0; k < directions.cols(); ++k) directions(planes[k], k) = 1;
  return directions;
}

/// The shortest combinations of `planes` that give the effects in `effects`.
ComplexMatrix shortest_directions(const ComplexMatrix& columns, const std::vector<Index>& planes,
                                  const ComplexMatrix& effects) {
  Span directions(columns.cols(), effects.cols());
  for (Index k = 0; k < effects.cols(); ++k) {
    ComplexVector direction = ComplexVector::Zero(columns.cols());
    for (const Index p : planes) direction(p) = columns.col(p).dot(effects.col(k));
    directions.include(direction);
  }
  return directions.basis();
}

}  // namespace

Independence test_independence(const Sensitivity& machine, const Vector& weights, std::vector<Index> planes,
                               std::optional<double> least_share) {
  if (least_share == 0) return {unit_directions(machine.influence.cols(), planes)};
  const ComplexMatrix columns = weights.asDiagonal() * machine.influence;
  const Vector sizes = columns.colwise().norm();
  std::ranges::stable_sort(planes, std::greater(), [&](Index p) { return sizes(p); });

  Span span(columns.rows(), std::ssize(planes));
  std::vector<Index> kept;
  const auto stands_alone = [&](Index plane, const Span::Parts& parts, double share) {
    if (share >= std::max(least_share.value_or(darlow_share), 1e3 * rounding_share)) return true;
    if (!least_share && machine.is_modelled) return share >= least_share_when_measured;
    if (least_share || !machine.noise_is_measured || share < least_share_when_measured) return false;
    ComplexVector mix = ComplexVector::Unit(columns.cols() + 1, plane + 1);
    for (Index k = 0; k < span.size(); ++k) mix(kept[k] + 1) = -parts.mix(k);
    return parts.own.norm() > clear_of_noise * noise_of_own_effect(machine, weights, span, mix);
  };

  Independence found;
  for (const Index plane : planes) {
    if (sizes(plane) <= rounding_share * sizes(planes.front())) {
      found.dropped.push_back({plane});
      continue;
    }
    const Span::Parts parts = span.split(columns.col(plane));
    const double share = parts.own.norm() / sizes(plane);
    if (stands_alone(plane, parts, share)) {
      span.add(parts);
      kept.push_back(plane);
    } else {
      const auto likeness = [&](Index p) {
        return std::abs(columns.col(p).dot(columns.col(plane))) / sizes(p);
      };
      found.dropped.push_back({plane, share, std::ranges::max(kept, {}, likeness)});
    }
  }

  const Index rows = (weights.array() != 0).count();
  if ((std::ssize(planes) <= rows && !machine.is_modelled) || kept.empty()) {
    found.directions = unit_directions(columns.cols(), kept);
    return found;
  }
  found.dropped.clear();
  found.rows_repeat = span.size() < std::min(rows, std::ssize(planes));
  found.directions = found.rows_repeat ? shortest_directions(columns, planes, span.basis())
                                       : unit_directions(columns.cols(), planes);
  return found;
}

}  // namespace heavyspot
