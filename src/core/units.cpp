#include "core/units.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {
namespace {

constexpr double inch = 0.0254;
constexpr double foot = 12 * inch;
constexpr double pound = 0.45359237;
constexpr double ounce = pound / 16;
constexpr double pound_force = pound * standard_gravity;

struct Spelling {
  Unit unit;
  std::string_view also = {};  ///< Other spellings, parted by '|'
};

using enum Dimension;
constexpr auto spellings = std::to_array<Spelling>({
    {{"mm", length, 1e-3}},
    {{"um", length, 1e-6}, "micron|microns"},
    {{"cm", length, 1e-2}},
    {{"m", length, 1}},
    {{"mil", length, inch / 1000}, "mils|thou"},
    {{"in", length, inch}, "inch|inches|\""},
    {{"ft", length, foot}},
    {{"g", mass, 1e-3}, "gram|grams|gm"},
    {{"mg", mass, 1e-6}},
    {{"kg", mass, 1}},
    {{"t", mass, 1e3}, "tonne|tonnes"},
    {{"oz", mass, ounce}, "ounce|ounces"},
    {{"lb", mass, pound}, "lbs|lbm"},
    {{"s", Dimension::time, 1}, "sec|secs|second|seconds|sek"},
    {{"ms", Dimension::time, 1e-3}, "msec|millis|millisecond|milliseconds"},
    {{"us", Dimension::time, 1e-6}, "usec|micros|microsecond|microseconds"},
    {{"ns", Dimension::time, 1e-9}, "nanosecond|nanoseconds"},
    {{"min", Dimension::time, 60}, "minute|minutes"},
    {{"rpm", speed, two_pi / 60}, "r/min|rev/min|1/min|/min|u/min|tr/min|min-1|cpm"},
    {{"Hz", speed, two_pi}, "rps|rev/s|r/s"},
    {{"rad/s", speed, 1}},
    {{"Hz", frequency, 1}, "s/s|sa/s|sps"},
    {{"kHz", frequency, 1e3}, "ks/s|ksa/s"},
    {{"MHz", frequency, 1e6}},
    {{"mm/s", velocity, 1e-3}, "mm/sec|mm_s|mmps"},
    {{"um/s", velocity, 1e-6}},
    {{"m/s", velocity, 1}, "m_s"},
    {{"in/s", velocity, inch}, "ips|in/sec|in_s"},
    {{"ft/s", velocity, foot}},
    {{"ft/min", velocity, foot / 60}, "fpm"},
    {{"g", acceleration, standard_gravity}, "gs|g's"},
    {{"mg", acceleration, standard_gravity / 1000}},
    {{"m/s2", acceleration, 1}, "m/s/s|m_s2|ms-2|mps2"},
    {{"mm/s2", acceleration, 1e-3}},
    {{"in/s2", acceleration, inch}},
    {{"N", force, 1}},
    {{"kN", force, 1e3}},
    {{"lbf", force, pound_force}},
    {{"V", voltage, 1}, "volt|volts"},
    {{"mV", voltage, 1e-3}},
    {{"counts", counts, 1}, "count|raw"},
    {{"g mm", unbalance, 1e-6}},
    {{"g cm", unbalance, 1e-5}},
    {{"g m", unbalance, 1e-3}},
    {{"kg mm", unbalance, 1e-3}},
    {{"kg m", unbalance, 1}},
    {{"g in", unbalance, 1e-3 * inch}},
    {{"oz in", unbalance, ounce* inch}},
    {{"lb in", unbalance, pound* inch}},
    {{"kg m2", inertia, 1}},
    {{"kg cm2", inertia, 1e-4}},
    {{"kg mm2", inertia, 1e-6}},
    {{"g mm2", inertia, 1e-9}},
    {{"lb in2", inertia, pound* inch* inch}},
    {{"lb ft2", inertia, pound* foot* foot}},
    {{"N/m", stiffness, 1}},
    {{"kN/m", stiffness, 1e3}},
    {{"MN/m", stiffness, 1e6}},
    {{"N/mm", stiffness, 1e3}},
    {{"kN/mm", stiffness, 1e6}},
    {{"N/um", stiffness, 1e6}},
    {{"lbf/in", stiffness, pound_force / inch}, "lb/in"},
    {{"N s/m", damping, 1}, "kg/s"},
    {{"kN s/m", damping, 1e3}},
    {{"N s/mm", damping, 1e3}},
    {{"lbf s/in", damping, pound_force / inch}, "lb s/in"},
    {{"GPa", pressure, 1e9}},
    {{"MPa", pressure, 1e6}, "n/mm2"},
    {{"Pa", pressure, 1}, "n/m2"},
    {{"psi", pressure, pound_force / inch / inch}},
    {{"ksi", pressure, 1e3 * pound_force / inch / inch}},
    {{"kg/m3", density, 1}},
    {{"g/cm3", density, 1e3}, "g/cc|kg/dm3"},
    {{"lb/in3", density, pound / inch / inch / inch}},
    {{"lb/ft3", density, pound / foot / foot / foot}},
    {{"N m", torque, 1}},
    {{"lbf in", torque, pound_force* inch}},
    {{"lbf ft", torque, pound_force* foot}},
    {{"kW", power, 1e3}},
    {{"W", power, 1}},
    {{"MW", power, 1e6}},
    {{"hp", power, 550 * pound_force* foot}},
});

constexpr std::array sensor_dimensions{length, velocity, acceleration, force, voltage, counts};

/// One spelling for "kg·m²", "kg*m^2" and "KG M2". No two units of one dimension differ only in case.
std::string plain_spelling(std::string_view text) {
  std::string plain = lower(text);
  if (std::ranges::any_of(plain, [](char c) { return (c & 0x80) != 0; })) {
    static constexpr std::array<std::array<std::string_view, 2>, 10> swaps{{{"\u00b5", "u"},
                                                                            {"\u03bc", "u"},
                                                                            {"²", "2"},
                                                                            {"³", "3"},
                                                                            {"¹", "1"},
                                                                            {"⁻", "-"},
                                                                            {"·", ""},
                                                                            {"⋅", ""},
                                                                            {"\u00a0", ""},
                                                                            {"\u202f", ""}}};
    for (const auto& [from, to] : swaps) plain = replace_all(plain, from, to);
  }
  std::erase_if(plain, [](char c) { return std::string_view(" \t*.^-").find(c) != std::string_view::npos; });
  return plain;
}

std::vector<std::string> symbols_of(Dimension dimension) {
  std::vector<std::string> symbols;
  for (const Spelling& entry : spellings) {
    if (entry.unit.dimension == dimension) symbols.emplace_back(entry.unit.symbol);
  }
  return symbols;
}

struct LeadingNumber {
  double value;
  std::string rest;
};

LeadingNumber leading_number(std::string_view typed) {
  std::string text = replace_all(std::string(trim(typed)), "\u2212", "-");
  if (text.starts_with('+')) text.erase(0, 1);
  const std::size_t mark = text.find_first_not_of("-0123456789");
  if (mark != std::string::npos && mark > 0 && text[mark] == ',') {
    const std::size_t decimals =
        std::min(text.find_first_not_of("0123456789", mark + 1), text.size()) - mark - 1;
    if (decimals == 3 && !text.starts_with("0") && !text.starts_with("-0")) {
      throw BadInput(code::bad_value, fmt::format("the comma in {} may mark decimals or thousands: write a "
                                                  "decimal point, or leave the comma out",
                                                  in_quotes(typed)));
    }
    text[mark] = '.';
  }
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // The bound keeps products of typed numbers finite.
  if (error != std::errc() || !(std::abs(value) < 1e30)) {
    throw BadInput(code::bad_value, fmt::format("{} does not start with a usable number", in_quotes(typed)));
  }
  return {value, std::string(trim(end))};
}

}  // namespace

std::optional<Unit> find_unit(std::string_view text, Dimension dimension) {
  const std::string plain = plain_spelling(trim(text));
  if (plain.empty()) return std::nullopt;
  for (const auto& [unit, also] : spellings) {
    if (unit.dimension != dimension) continue;
    if (plain_spelling(unit.symbol) == plain) return unit;
    for (const std::string_view other : split(also, '|')) {
      if (plain_spelling(other) == plain) return unit;
    }
  }
  return std::nullopt;
}

Unit parse_unit(std::string_view text, Dimension dimension) {
  if (const auto unit = find_unit(text, dimension)) return *unit;
  throw BadInput(code::bad_value, fmt::format("{} is not a unit for this: use {}", in_quotes(text),
                                              list_of(symbols_of(dimension), "or")));
}

std::optional<Unit> find_sensor_unit(std::string_view text) {
  for (const Dimension dimension : sensor_dimensions) {
    if (const auto unit = find_unit(text, dimension)) return unit;
  }
  return std::nullopt;
}

Unit parse_sensor_unit(std::string_view text) {
  if (const auto unit = find_sensor_unit(text)) return *unit;
  std::vector<std::string> symbols;
  for (const Dimension dimension : sensor_dimensions) {
    for (std::string& symbol : symbols_of(dimension)) symbols.push_back(std::move(symbol));
  }
  throw BadInput(code::bad_value,
                 fmt::format("{} is not a sensor's unit: use {}", in_quotes(text), list_of(symbols, "or")));
}

double parse_number(std::string_view text) {
  const auto [value, rest] = leading_number(text);
  if (!rest.empty())
    throw BadInput(code::bad_value, fmt::format("{} is not a plain number", in_quotes(text)));
  return value;
}

long parse_whole_number(std::string_view text, long least, long most) {
  const double value = parse_number(text);
  if (value == std::floor(value) && value >= least && value <= most) return static_cast<long>(value);
  throw BadInput(code::bad_value, fmt::format("{} is not a whole number from {} to {}", value, least, most));
}

double parse_angle(std::string_view text) {
  const auto [value, rest] = leading_number(text);
  for (const std::string_view symbol : {"", "°", "º", "deg", "degree", "degrees"}) {
    if (lower(rest) == symbol) return radians(value);
  }
  throw BadInput(code::bad_value,
                 fmt::format("{} is not an angle: write degrees, such as 45", in_quotes(text)));
}

Measure parse_measure(std::string_view text, Dimension dimension) {
  const auto [value, rest] = leading_number(text);
  if (rest.empty()) {
    throw BadInput(code::bad_value, fmt::format("{} has no unit: add {}", in_quotes(text),
                                                list_of(symbols_of(dimension), "or")));
  }
  return {value, parse_unit(rest, dimension)};
}

double parse_positive(std::string_view text, Dimension dimension) {
  const double value = parse_measure(text, dimension).si();
  // The bound keeps quotients of typed numbers finite.
  if (value < 1e-30)
    throw BadInput(code::bad_value, fmt::format("{} must be more than zero", in_quotes(text)));
  return value;
}

std::string show(double value_si, const Unit& unit, int digits) {
  return fmt::format("{} {}", significant(value_si / unit.in_si, digits), unit.symbol);
}

}  // namespace heavyspot
