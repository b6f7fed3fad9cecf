#pragma once

#include <array>

#include "balance/verdict/options.h"

namespace heavyspot {

/// Residual unbalance allowed for a rigid rotor: U = G m / Ω (ISO 21940-11).
[[nodiscard]] Unbalance permissible_unbalance(double grade, Mass rotor, Speed service);

/// The share of it for a bearing that carries `load_share` of the rotor's weight, which is negative or above
/// 1 if the rotor is overhung.
[[nodiscard]] double bearing_share(double load_share);

/// API's 4W/N in oz in, with W the journal's load in lb and N in rpm.
[[nodiscard]] Unbalance api_unbalance(Mass journal_load, Speed service);

/// Each mode of a flexible rotor is allowed this share of the rigid rotor's unbalance (ISO 21940-12).
inline constexpr double modal_share = 0.6;

/// The broadband rms velocities, m/s, at which zones A, B and C end (ISO 20816-3).
[[nodiscard]] std::array<double, 3> zone_boundaries(const ZoneRule& rule);

/// 'A' to 'D'.
[[nodiscard]] char zone_of(double rms_velocity, const ZoneRule& rule);

/// Whether a power such as "55 kW" is above 300 kW. Throws BadInput for one that the zones do not cover.
[[nodiscard]] bool is_large_machine(std::string_view power);

}  // namespace heavyspot
