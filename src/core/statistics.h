#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace heavyspot {

/// The sample at or below which `share` of `values` lie. `values` must not be empty.
template <class T>
[[nodiscard]] T quantile(std::vector<T> values, double share) {
  const auto rank = std::min(static_cast<std::size_t>(share * values.size()), values.size() - 1);
  std::nth_element(values.begin(), values.begin() + rank, values.end());
  return values[rank];
}

template <class T>
[[nodiscard]] T median(std::vector<T> values) {
  return quantile(std::move(values), 0.5);
}

[[nodiscard]] constexpr double square(double value) { return value * value; }

}  // namespace heavyspot
