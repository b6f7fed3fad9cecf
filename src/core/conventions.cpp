#include "core/conventions.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot {
namespace {

Phasor turned(double size, double angle_deg, bool backwards) {
  return size * std::polar(1.0, radians(backwards ? -angle_deg : angle_deg));
}

Polar polar_of(Phasor value, bool backwards) {
  return {std::abs(value), wrap_degrees(degrees(backwards ? -std::arg(value) : std::arg(value)))};
}

}  // namespace

double Scale::in_si() const {
  constexpr std::array peak_per_reading{1.0, 0.5, std::numbers::sqrt2};
  return unit.in_si * peak_per_reading.at(static_cast<std::size_t>(detector));
}

std::string Scale::label() const {
  constexpr std::array short_names{"pk", "pp", "rms"};
  return fmt::format("{} {}", unit.symbol, short_names.at(static_cast<std::size_t>(detector)));
}

std::string Scale::show(double peak_si) const { return significant(peak_si / in_si()) + " " + label(); }

Detector parse_detector(std::string_view text) {
  const std::string word = lower(trim(text));
  for (const std::string_view form : {"pk", "0-p", "0-pk", "0-peak", "zero-to-peak"}) {
    if (word == form) return Detector::peak;
  }
  for (const std::string_view form : {"pp", "p-p", "pk-pk", "pkpk", "peak-peak"}) {
    if (word == form) return Detector::peak_to_peak;
  }
  return static_cast<Detector>(choose(text, detector_names));
}

double wrap_degrees(double angle_deg) {
  const double wrapped = angle_deg - 360 * std::floor(angle_deg / 360);
  return wrapped < 360 - 1e-9 ? wrapped + 0.0 : 0.0;  // Adding zero turns −0 into 0.
}

std::string show_angle(double angle_deg, int decimals) {
  const double steps = std::pow(10.0, decimals);
  return fmt::format("{:.{}f}°", wrap_degrees(std::round(angle_deg * steps) / steps), decimals);
}

Phasor from_meter(double amplitude, double phase_deg, Sense sense, const Scale& scale) {
  return turned(amplitude * scale.in_si(), phase_deg, sense == Sense::lag);
}

Polar to_meter(Phasor vibration, Sense sense, const Scale& scale) {
  return polar_of(vibration / scale.in_si(), sense == Sense::lag);
}

Phasor from_weight(double mass, double angle_deg, WeightAngles sense) {
  return turned(mass, angle_deg, sense == WeightAngles::against_rotation);
}

Polar to_weight(Phasor weight, WeightAngles sense) {
  return polar_of(weight, sense == WeightAngles::against_rotation);
}

VectorText split_vector(std::string_view text) {
  const std::string plain = replace_all(std::string(text), "∠", "@");
  const auto sides = split(plain, '@');
  if (sides.size() > 2)
    throw BadInput(code::bad_value, fmt::format("{} has more than one '@'", in_quotes(text)));
  if (sides.size() == 1) return {std::string(sides[0]), std::nullopt};
  return {std::string(sides[0]), std::string(sides[1])};
}

}  // namespace heavyspot
