#include "cli/view_options.h"

#include <fmt/core.h>

#include "cli/recording_options.h"
#include "formats/job_geometry.h"
#include "formats/job_sensors.h"

namespace heavyspot::views {
namespace {

std::optional<Probes> probes_option(const Arguments& arguments) {
  const auto rotation = choice_option<Rotation>(arguments, "--rotation", rotation_names);
  if (arguments.has("--mounted") != rotation.has_value() || (rotation && arguments.has("--angles"))) {
    throw BadInput(
        code::missing_convention,
        "give either --mounted and --rotation together, both as seen from one end, or --angles alone");
  }
  return arguments.find(rotation ? "--mounted" : "--angles", [&](std::string_view typed) {
    const auto direction = [&](std::string_view one) {
      return rotation ? direction_from_top(parse_mounting(one), *rotation) : parse_angle(one);
    };
    const auto both = two_values(typed);
    return Probes{.pair{direction(both[0]), direction(both[1])}, .rotation = rotation};
  });
}

double parse_top_order(std::string_view typed) {
  const bool has_x = typed.ends_with('X') || typed.ends_with('x');
  const double order = parse_number(typed.substr(0, typed.size() - (has_x ? 1 : 0)));
  if (order >= 0.1) return order;
  throw BadInput(code::bad_value,
                 fmt::format("{} is too low for the highest order: try 10X", in_quotes(typed)));
}

}  // namespace

std::vector<Option> options_for_view(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--channel", "A channel to show, by name or number; may be repeated", Option::Kind::repeated},
              {"--speed", "Which speed to look at, or with no tach what the speed was: \"1480 rpm\""},
              {"--unit", "The unit to show, such as mm/s or mil"},
              {"--sensitivity", "For channels in volts: \"100 mV/g\""},
              {"--recorded-unit", "For channels that state no unit: g, mm/s, um ..."}});
  return options_for_tracking(std::move(own));
}

std::vector<Option> with_pair_options(std::vector<Option> own) {
  own.insert(own.end(), {{"--mounted", "Where the two sensors are, from the top: \"45 R, 45 L\""},
                         {"--rotation", "cw or ccw, seen from the same end"},
                         {"--angles", "Or their directions, counted with rotation: \"0, 90\""}});
  return own;
}

Viewing viewing_of(const Arguments& arguments, const Progress& progress) {
  if (arguments.has("--sensitivity") && arguments.has("--recorded-unit"))
    throw BadInput(code::bad_value, "the sensitivity already gives the unit: leave out --recorded-unit");
  const VectorsOptions reading = tracking_options(arguments);
  return {arguments.at("FILE"),
          reading.recording,
          {.channels = arguments.all("--channel", [](const std::string& typed) { return typed; }),
           .keyphase_channel = reading.keyphase_channel,
           .keyphase = reading.keyphase,
           .speed = reading.speed,
           .sensitivity = arguments.find("--sensitivity", parse_sensitivity),
           .recorded_unit = arguments.find("--recorded-unit", parse_sensor_unit),
           .unit = arguments.find("--unit", parse_sensor_unit)},
          probes_option(arguments),
          progress};
}

std::vector<Option> with_spectrum_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--orders", "Multiples of the speed in place of Hz", Option::Kind::flag},
              {"--top", "The highest line: \"1000 Hz\", or in orders 10X"},
              {"--lines", "How many lines there are up to the top, at least"},
              {"--window", "hann (the default), flat-top, hamming, blackman-harris or rectangular"},
              {"--average", "rms, peak (the highest at each line) or synchronous (with the key-phase)"},
              {"--overlap", "Of segments, in percent: 50 by default"},
              {"--amplitude", "peak (the default), peak-to-peak or rms"}});
  return own;
}

SpectrumOptions spectrum_options(const Arguments& arguments) {
  SpectrumOptions options{
      .lines = count_option(arguments, "--lines", SpectrumOptions::longest_segment / 2),
      .taper = choice_option<Taper>(arguments, "--window", taper_names).value_or(Taper::hann),
      .averaging = choice_option<Averaging>(arguments, "--average", averaging_names),
      .detector = arguments.find("--amplitude", parse_detector).value_or(Detector::peak)};
  options.in_orders = arguments.has("--orders") || options.averaging == Averaging::synchronous;
  options.top = arguments.find("--top", [&](std::string_view typed) {
    return options.in_orders ? parse_top_order(trim(typed)) : parse_positive(typed, Dimension::frequency);
  });
  const auto share = [](const std::string& typed) {
    return parse_whole_number(replace_all(typed, "%", ""), 0, 95) / 100.0;
  };
  options.overlap = arguments.find("--overlap", share).value_or(options.overlap);
  return options;
}

std::optional<std::size_t> count_option(const Arguments& arguments, const std::string& name, long most) {
  return arguments.find(
      name, [&](std::string_view typed) -> std::size_t { return parse_whole_number(typed, 1, most); });
}

std::array<std::string_view, 2> two_values(std::string_view typed) {
  const auto parts = split(typed, typed.find(';') == std::string_view::npos ? ',' : ';');
  if (parts.size() == 2) return {parts[0], parts[1]};
  throw BadInput(
      code::bad_value,
      fmt::format("{} is not two values: give one for each sensor, with a comma between", in_quotes(typed)));
}

}  // namespace heavyspot::views
