#include "balance/verdict/standards.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {

Unbalance permissible_unbalance(double grade, Mass rotor, Speed service) {
  return {grade * rotor.si / service.si};
}

double bearing_share(double load_share) {
  const bool is_overhung = load_share < 0 || load_share > 1;
  return std::clamp(std::abs(load_share), 0.3, is_overhung ? 1.3 : 0.7);
}

// 4 oz in for each lb is a quarter of an inch.
Unbalance api_unbalance(Mass journal_load, Speed service) {
  return {6.35e-3 * journal_load.si / rpm(service)};
}

std::array<double, 3> zone_boundaries(const ZoneRule& rule) {
  if (rule.is_large && rule.is_flexible) return {3.5e-3, 7.1e-3, 11.0e-3};
  if (rule.is_large || rule.is_flexible) return {2.3e-3, 4.5e-3, 7.1e-3};
  return {1.4e-3, 2.8e-3, 4.5e-3};
}

char zone_of(double rms_velocity, const ZoneRule& rule) {
  return static_cast<char>(
      'A' + std::ranges::count_if(zone_boundaries(rule), [&](double end) { return rms_velocity > end; }));
}

bool is_large_machine(std::string_view power) {
  const double watts = parse_measure(power, Dimension::power).si();
  if (watts > 15e3) return watts > 300e3;
  throw BadInput(
      code::bad_value,
      fmt::format("ISO 20816-3 is for machines above 15 kW, not {}: set a limit of your own instead",
                  in_quotes(power)));
}

}  // namespace heavyspot
