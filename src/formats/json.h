#pragma once

#include <nlohmann/json.hpp>
#include <optional>

namespace heavyspot {

/// Keys stay in the order in which they were written.
using Json = nlohmann::ordered_json;

template <class T>
[[nodiscard]] Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace heavyspot
