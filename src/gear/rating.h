#pragma once

#include <optional>

#include "core/errors.h"
#include "gear/iso.h"

namespace heavyspot::gear {

enum class FactorMethod { agma, iso_b, iso_c, network };
inline const std::vector<std::string> factor_method_names{"agma", "iso-b", "iso-c", "network"};

/// One method's K_v, or why it gives none.
struct DynamicFactor {
  FactorMethod method{};
  std::optional<double> value;
  Warning refusal;
};

struct Rating {
  GearPair pair;
  double velocity = 0;
  std::optional<double> pinion_speed;
  std::optional<double> accuracy;  ///< A_v
  std::optional<ToothMesh> mesh;   ///< If enough is known
  std::vector<DynamicFactor> factors;
  Warnings warnings;
};

/// By the one method, or by all. A method that lacks data or is out of its range is refused, and the rest
/// stand.
[[nodiscard]] Rating rate(const GearPair& pair, std::optional<FactorMethod> only = {});

/// Throws the most telling refusal unless some method gave a value.
void require_a_factor(const Rating& rating);

/// K_v at another speed under the same force, if the method has one there.
[[nodiscard]] std::optional<double> factor_at(const Rating& rating, FactorMethod method, double velocity);

}  // namespace heavyspot::gear

namespace heavyspot::code {
inline constexpr Code gear_resonance{"gear-resonance"};
inline constexpr Code gear_method_stretched{"gear-method-stretched"};
}  // namespace heavyspot::code
