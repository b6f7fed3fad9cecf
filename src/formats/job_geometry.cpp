#include "formats/job_geometry.h"

#include <fmt/core.h>

#include "core/text.h"

namespace heavyspot {
namespace {

std::optional<double> read_mounted(const TomlValue& table, const Terms& terms) {
  const auto mounted = table.find("mounted");
  if (!mounted) return std::nullopt;
  if (table.find("angle")) mounted->fail("give either mounted or angle, not both");
  if (!terms.view) {
    mounted->fail("left and right need a viewpoint: under [conventions] give rotation and viewed_from",
                  code::missing_convention);
  }
  return direction_from_top(mounted->as(parse_mounting), terms.view->rotation);
}

}  // namespace

double parse_mounting(std::string_view typed) {
  const std::string text = lower(typed);
  if (text == "top") return 0;
  if (text == "bottom") return pi;
  for (const std::string_view side : {"left", "right", "l", "r"}) {
    if (!text.ends_with(side)) continue;
    const std::string_view angle = trim(std::string_view(text).substr(0, text.size() - side.size()));
    return (side.front() == 'l' ? 1 : -1) * (angle.empty() ? pi / 2 : parse_angle(angle));
  }
  if (text == "0" || text == "180") return parse_angle(text);
  throw BadInput(code::bad_value, fmt::format("{} names no side: write degrees from the top with L or R, "
                                              "such as \"45 L\", or \"top\"",
                                              in_quotes(typed)));
}

std::optional<double> read_direction(const TomlValue& sensor, const Terms& terms) {
  std::optional<double> direction = read_mounted(sensor, terms);
  if (const auto angle = sensor.find("angle")) direction = angle->angle();
  const auto inverted = sensor.find("inverted");
  if (inverted && inverted->boolean() && direction) *direction += pi;
  return direction;
}

std::optional<double> read_keyphase_angle(const TomlValue& keyphase, const Terms& terms) {
  const auto tach = read_mounted(keyphase, terms);
  const auto tape = keyphase.find("tape");
  if (tach.has_value() != tape.has_value()) {
    keyphase.fail("give mounted (where the tach is) and tape (its angle from the weights' zero) together",
                  code::missing_convention);
  }
  // At the edge the tape is under the tach.
  if (tach)
    return *tach - std::arg(from_weight(1, degrees(tape->angle()), require_weight_angles(terms, *tape)));
  const auto angle = keyphase.find("angle");
  return angle ? std::optional(angle->angle()) : std::nullopt;
}

}  // namespace heavyspot
