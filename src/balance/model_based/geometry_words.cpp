#include "balance/model_based/geometry_words.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "rotor/rotor.h"

namespace heavyspot::model_based {
namespace {

/// "up (+y)", "45° left of the top" or "30° from +x, with rotation"
std::string direction_in_words(double direction, const std::optional<View>& view) {
  const double from_top = std::round(degrees(std::remainder(direction - pi / 2, two_pi)));
  if (view) {
    if (from_top == 0) return "up";
    if (std::abs(from_top) == 180) return "down";
    const bool is_left = (from_top > 0) == (view->rotation == Rotation::anticlockwise);
    return fmt::format("{:.0f}° {} of the top", std::abs(from_top), is_left ? "left" : "right");
  }
  if (from_top == 0) return "along +y";
  if (from_top == -90) return "along +x";
  return show_angle(wrap_degrees(degrees(direction))) + " from +x, with rotation";
}

std::string millimetres(Length length) { return fmt::format("{:g} mm", std::round(length.si * 1e4) / 10); }

}  // namespace

std::vector<std::string> geometry_in_words(const Job& job) {
  const std::optional<View>& view = job.geometry.view;
  std::vector<std::string> lines{
      view ? fmt::format("Seen from {}, the shaft turns {}.", view->from,
                         view->rotation == Rotation::clockwise ? "clockwise" : "anticlockwise")
           : "The shaft turns from +x towards +y.",
      fmt::format("At the key-phase edge the weights' zero points {}.",
                  direction_in_words(*job.geometry.keyphase_angle, view))};
  for (const Sensor& sensor : job.sensors) {
    if (sensor.importance == 0) continue;
    lines.push_back(fmt::format("Sensor {} is at {}, and reads positive for {} {}.", in_quotes(sensor.name),
                                millimetres(*sensor.position),
                                sensor.scale.unit.dimension == Dimension::force ? "a force" : "motion",
                                direction_in_words(*sensor.direction, view)));
  }
  for (const Plane& plane : job.planes) {
    lines.push_back(fmt::format("Plane {} is at {}, with its weights at a radius of {}.",
                                in_quotes(plane.name), millimetres(*plane.position),
                                millimetres(*plane.radius)));
  }
  lines.push_back(fmt::format("The rotor weighs {} kg; the weights scale with that.",
                              significant(mass_properties(*job.rotor).mass)));
  return lines;
}

}  // namespace heavyspot::model_based
