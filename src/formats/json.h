#pragma once

#include <complex>
#include <nlohmann/json.hpp>
#include <optional>

/// A complex number is written as [re, im].
template <>
struct nlohmann::adl_serializer<std::complex<double>> {
  static void to_json(ordered_json& json, const std::complex<double>& value) {
    json = {value.real(), value.imag()};
  }
};

namespace heavyspot {

/// Keys stay in the order in which they were written.
using Json = nlohmann::ordered_json;

template <class T>
[[nodiscard]] Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace heavyspot
