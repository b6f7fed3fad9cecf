#include "formats/rotor_options.h"

#include <fmt/core.h>

#include "core/text.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_listed_speeds = 100'000;

/// A bare number is rpm.
double parse_rpm(std::string_view text) {
  const bool is_bare = text.find_first_not_of("0123456789+-.eE ") == std::string_view::npos;
  return parse_running_speed(is_bare ? fmt::format("{} rpm", parse_number(text)) : std::string(text));
}

}  // namespace

std::pair<std::string_view, std::string_view> split_at_colon(std::string_view text,
                                                             std::string_view example) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos) {
    throw BadInput(code::bad_value,
                   fmt::format("{} has no colon: write it as \"{}\"", in_quotes(text), example));
  }
  return {trim(text.substr(0, colon)), trim(text.substr(colon + 1))};
}

Phasor parse_rotor_vector(std::string_view text, Dimension dimension, WeightAngles sense) {
  const VectorText parts = split_vector(text);
  const double size = parse_measure(parts.size, dimension).si();
  if (!parts.angle) {
    throw BadInput(code::bad_value,
                   fmt::format("{} has no angle: write it as \"{} @ 30\"", in_quotes(text), parts.size));
  }
  return from_weight(size, degrees(parse_angle(*parts.angle)), sense);
}

PointUnbalance parse_point_unbalance(std::string_view text) {
  const auto [position, amount] = split_at_colon(text, "240 mm: 100 g mm @ 30");
  return {parse<Length>(position).si,
          parse_rotor_vector(amount, Dimension::unbalance, WeightAngles::with_rotation)};
}

double parse_running_speed(std::string_view text) {
  const Speed speed = parse<Speed>(text);
  if (speed.si < 0 || rpm(speed) > 1e7) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a speed from 0 to 10 million rpm. Angles are counted "
                               "with rotation, so a speed is never negative",
                               in_quotes(text)));
  }
  return speed.si;
}

SpeedRange parse_rpm_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  const double least = parse_rpm(trim(text.substr(0, dots)));
  const double most = dots == std::string_view::npos ? least : parse_rpm(trim(text.substr(dots + 2)));
  if (most < least) {
    throw BadInput(code::bad_value,
                   fmt::format("{} runs downwards: put the lower speed first", in_quotes(text)));
  }
  return {least, most};
}

std::vector<double> parse_rpm_list(std::string_view text, std::size_t usual_count) {
  std::vector<double> speeds;
  for (const std::string_view item : split(text, ',')) {
    if (item.size() > 1 && item.front() == '0' && std::isdigit(static_cast<unsigned char>(item[1])) != 0) {
      throw BadInput(
          code::bad_value,
          fmt::format("in {}, a comma parts two speeds: write thousands with no mark", in_quotes(text)));
    }
    const std::size_t slash = item.find_last_not_of("0123456789 ");
    const bool has_count = slash != std::string_view::npos && item[slash] == '/';
    const SpeedRange range = parse_rpm_range(has_count ? item.substr(0, slash) : item);
    const double count = has_count                   ? parse_number(item.substr(slash + 1))
                         : range.least == range.most ? 1
                                                     : usual_count;
    if (count < (range.least == range.most ? 1 : 2) || speeds.size() + count > most_listed_speeds) {
      throw BadInput(code::bad_value, fmt::format("{}: a range takes 2 speeds or more, and a list at most {}",
                                                  in_quotes(item), most_listed_speeds));
    }
    const std::vector<double> more = range.evenly(static_cast<std::size_t>(count));
    speeds.insert(speeds.end(), more.begin(), more.end());
  }
  return speeds;
}

SpeedHistory::Point parse_speed_point(std::string_view text) {
  if (text.find(':') == std::string_view::npos) return {0, parse_running_speed(text)};
  const auto [time, speed] = split_at_colon(text, "6 s: 4500 rpm");
  return {parse_measure(time, Dimension::time).si(), parse_running_speed(speed)};
}

}  // namespace heavyspot
