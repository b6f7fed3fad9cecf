#pragma once

#include <compare>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>

namespace heavyspot {

inline constexpr double pi = std::numbers::pi;
inline constexpr double two_pi = 2 * pi;
inline constexpr double standard_gravity = 9.80665;

[[nodiscard]] constexpr double radians(double in_degrees) { return in_degrees * pi / 180; }
[[nodiscard]] constexpr double degrees(double in_radians) { return in_radians * 180 / pi; }

enum class Dimension {
  length,
  mass,
  time,
  speed,      ///< Of rotation, rad/s. "1 Hz" is one turn a second.
  frequency,  ///< Hz
  velocity,
  acceleration,
  force,
  voltage,
  counts,  ///< A recorder's raw numbers
  unbalance,
  inertia,
  stiffness,
  damping,
  pressure,
  density,
  torque,
  power,
};

/// A value in SI units that does not mix with one of another kind.
template <Dimension>
struct Quantity {
  double si = 0;
  friend constexpr auto operator<=>(const Quantity&, const Quantity&) = default;
};
using Length = Quantity<Dimension::length>;
using Mass = Quantity<Dimension::mass>;
using Speed = Quantity<Dimension::speed>;
using Unbalance = Quantity<Dimension::unbalance>;

[[nodiscard]] constexpr Speed from_rpm(double turns_a_minute) { return {turns_a_minute * two_pi / 60}; }
[[nodiscard]] constexpr double rpm(Speed speed) { return speed.si * 60 / two_pi; }

struct Unit {
  std::string_view symbol;  ///< The usual spelling, in static storage
  Dimension dimension = Dimension::counts;
  double in_si = 1;
  friend bool operator==(const Unit&, const Unit&) = default;
};

/// The unit of `dimension` spelt `text`, in any of the ways people write it.
[[nodiscard]] std::optional<Unit> find_unit(std::string_view text, Dimension dimension);

/// As `find_unit`, but throws BadInput that lists the units there are.
[[nodiscard]] Unit parse_unit(std::string_view text, Dimension dimension);

/// The unit of something a sensor can read: motion, force, volts or counts. Here "g" is an acceleration.
[[nodiscard]] std::optional<Unit> find_sensor_unit(std::string_view text);
[[nodiscard]] Unit parse_sensor_unit(std::string_view text);

/// A finite number as people type it. A decimal comma is read unless it could be a thousands mark.
[[nodiscard]] double parse_number(std::string_view text);

[[nodiscard]] long parse_whole_number(std::string_view text, long least, long most);

/// Radians, from degrees with or without their symbol.
[[nodiscard]] double parse_angle(std::string_view text);

/// A number with the unit that it was written in.
struct Measure {
  double value = 0;
  Unit unit;
  [[nodiscard]] double si() const { return value * unit.in_si; }
};

/// Reads "40 mm". Throws BadInput if the unit is missing or of another kind.
[[nodiscard]] Measure parse_measure(std::string_view text, Dimension dimension);

/// SI, from a measure that must be more than zero.
[[nodiscard]] double parse_positive(std::string_view text, Dimension dimension);

template <class Q>
inline constexpr Dimension dimension_of = Dimension::counts;
template <Dimension D>
inline constexpr Dimension dimension_of<Quantity<D>> = D;

template <class Q>
[[nodiscard]] Q parse(std::string_view text) {
  return {parse_measure(text, dimension_of<Q>).si()};
}

/// "40.0 mm"
[[nodiscard]] std::string show(double value_si, const Unit& unit, int digits = 3);

}  // namespace heavyspot
