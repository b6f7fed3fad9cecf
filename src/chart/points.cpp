#include "chart/points.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace heavyspot::chart {
namespace {

Family family_along(const Matrix& inputs, Index along) {
  Family family{along};
  for (Index k = 0; k < inputs.cols(); ++k) {
    if (k != along) family.across.push_back(k);
  }
  std::map<std::vector<double>, std::vector<Index>> curves;
  std::vector<double> parameters(family.across.size());
  for (Index row = 0; row < inputs.rows(); ++row) {
    std::ranges::transform(family.across, parameters.begin(), [&](Index k) { return inputs(row, k); });
    curves[parameters].push_back(row);
  }
  Index on_curves = 0;
  for (auto& [place, rows] : curves) {
    std::ranges::stable_sort(rows, {}, [&](Index row) { return inputs(row, along); });
    if (inputs(rows.front(), along) < inputs(rows.back(), along)) on_curves += std::ssize(rows);
    family.curves.push_back(std::move(rows));
  }
  family.is_scattered = on_curves < 0.8 * inputs.rows();
  return family;
}

}  // namespace

Family family_of(const Matrix& inputs) {
  for (Index along = 0; along < inputs.cols(); ++along) {
    if (Family family = family_along(inputs, along); !family.is_scattered) return family;
  }
  return family_along(inputs, 0);
}

std::vector<double> distinct_values(const Vector& values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return sorted;
}

std::vector<Index> spread_rows(const Family& family, Index most) {
  double total = 0;
  for (const auto& curve : family.curves) total += std::ssize(curve);
  // Of very many curves, a few whole ones show more than a point or two from each.
  const Index count = std::ssize(family.curves);
  if (const Index kept = most / 8;
      total > most && family.across.size() == 1 && !family.is_scattered && count > kept) {
    Family fewer{family.along, family.across};
    for (Index c = 0; c < kept; ++c) fewer.curves.push_back(family.curves[c * (count - 1) / (kept - 1)]);
    return spread_rows(fewer, most);
  }
  const Index ends = 2 * count;
  const bool keeps_ends = 2 * ends <= most;
  const double share = total <= most ? 1 : (most - (keeps_ends ? ends : 0)) / total;
  std::vector<Index> rows;
  double phase = 0;
  for (const auto& curve : family.curves) {
    // The golden ratio staggers the curves, so that together they cover every place along them.
    phase = std::fmod(phase + std::numbers::phi, 1);
    for (std::size_t i = 0; i < curve.size(); ++i) {
      const bool is_due = std::floor(phase + (i + 1) * share) > std::floor(phase + i * share);
      if (is_due || (keeps_ends && (i == 0 || i + 1 == curve.size()))) rows.push_back(curve[i]);
    }
  }
  return rows;
}

}  // namespace heavyspot::chart
