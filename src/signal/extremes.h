#pragma once

#include <span>
#include <utility>

namespace heavyspot {

/// The least and greatest of `samples`, which must not be empty.
[[nodiscard]] std::pair<float, float> extremes(std::span<const float> samples);

}  // namespace heavyspot
