#include "cli/rotor_commands.h"

#include <fmt/core.h>

#include "app/rotor_analyses.h"
#include "cli/study_reply.h"
#include "core/text.h"
#include "formats/rotor_options.h"
#include "report/rotor_reports.h"

namespace heavyspot {
namespace {

const Option rotor_argument{"FILE", "A rotor file, ours or ROSS's, or a job or rig file that names one",
                            Option::Kind::required};
const Option unbalance_option{
    "--unbalance", "\"240 mm: 100 g mm @ 30\", the angle with rotation; one or more", Option::Kind::repeated};
const Option station_option{"--at",
                            "A position for the results; repeats. Default: the sensors, or else the discs",
                            Option::Kind::repeated};

int parse_mode_count(const std::string& text) {
  const double count = parse_number(text);
  if (count < 1 || count > most_modes || count != std::floor(count)) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a whole number from 1 to {}", in_quotes(text), most_modes));
  }
  return static_cast<int>(count);
}

double parse_excitation_order(const std::string& text) {
  const double order = parse_number(replace_all(lower(text), "x", ""));
  if (order <= 0) throw BadInput(code::bad_value, fmt::format("{} must be more than zero", in_quotes(text)));
  return order;
}

std::vector<double> typed_speeds(const Arguments& arguments, std::size_t usual_count) {
  return at_place("--rpm", [&] { return parse_rpm_list(arguments.at("--rpm"), usual_count); });
}

Excitation typed_excitation(const Arguments& arguments) {
  if (!arguments.has("--unbalance")) {
    throw BadInput(code::missing_key, "nothing drives the rotor: add --unbalance \"240 mm: 100 g mm @ 30\"");
  }
  return {arguments.all("--unbalance", parse_point_unbalance),
          arguments.all("--at", [](const std::string& text) { return parse<Length>(text).si; })};
}

SpeedHistory typed_history(const Arguments& arguments) {
  if (arguments.has("--history") == arguments.has("--speed")) {
    throw BadInput(
        code::missing_key,
        "give the speeds either as --speed \"0 s: 300 rpm\" --speed \"6 s: 4500 rpm\", or as --history FILE");
  }
  if (arguments.has("--history")) return load_speed_history(arguments.at("--history"));
  const auto points = arguments.all("--speed", parse_speed_point);
  return at_place("--speed", [&] { return SpeedHistory(points); });
}

Reply run_rotor_show(const Arguments& arguments, const Progress& /*progress*/) {
  const auto markers = arguments.find("--with", [](const std::string& text) { return Path(text); });
  return reply_with_study(show_rotor(arguments.at("FILE"), markers));
}

Reply run_rotor_modes(const Arguments& arguments, const Progress& /*progress*/) {
  return reply_with_study(rotor_modes(arguments.at("FILE"),
                                      arguments.find("--speed", parse_running_speed).value_or(0),
                                      arguments.find("--modes", parse_mode_count).value_or(6)));
}

Reply run_rotor_campbell(const Arguments& arguments, const Progress& progress) {
  return reply_with_study(rotor_campbell(
      arguments.at("FILE"), typed_speeds(arguments, 51), arguments.find("--modes", parse_mode_count),
      arguments.find("--order", parse_excitation_order).value_or(1), progress));
}

Reply run_rotor_response(const Arguments& arguments, const Progress& progress) {
  return reply_with_study(rotor_response(arguments.at("FILE"), typed_speeds(arguments, 501),
                                         typed_excitation(arguments),
                                         arguments.find("--operating", parse_rpm_range), progress));
}

Reply run_rotor_transient(const Arguments& arguments, const Progress& progress) {
  const TransientOptions options{
      arguments.find("--step",
                     [](const std::string& text) { return parse_measure(text, Dimension::time).si(); }),
      arguments.has("--from-rest")};
  return reply_with_study(rotor_transient(arguments.at("FILE"), typed_history(arguments),
                                          typed_excitation(arguments), options, progress));
}

}  // namespace

std::vector<Command> rotor_commands() {
  std::vector<Command> commands{
      {.name = "rotor show",
       .summary = "List and draw a rotor with its masses, bearings, planes and probes",
       .example = "examples/four-disc/rig.toml --plot rotor.svg",
       .options = {rotor_argument, {"--with", "A job or rig file whose planes and sensors are drawn"}},
       .run = run_rotor_show},
      {.name = "rotor modes",
       .summary = "Natural frequencies, damping, whirl and shapes at one speed",
       .example = "rotor.toml --speed \"4000 rpm\"",
       .options = {rotor_argument,
                   {"--speed", "The running speed. Default: 0 rpm"},
                   {"--modes", "How many. Default: 6"}},
       .run = run_rotor_modes},
      {.name = "rotor campbell",
       .summary = "Modes against speed, and the critical speeds",
       .example = "rotor.toml --rpm 0..9000 --plot campbell.svg",
       .options = {rotor_argument,
                   {"--rpm", "A range such as 0..9000, or 0..9000/91 for 91 speeds", Option::Kind::required},
                   {"--modes", "How many. Default: 6, or more to hold every critical speed"},
                   {"--order", "Of the excitation: 2 for twice a turn. Default: 1"}},
       .run = run_rotor_campbell},
      {.name = "rotor response",
       .summary = "Steady response to unbalance, with amplification factors and separation margins",
       .example = "rotor.toml --rpm 500..6000 --unbalance \"240 mm: 100 g mm @ 30\" --plot bode.svg",
       .options = {rotor_argument,
                   {"--rpm", "Speeds and ranges, such as 500,1500 or 0..9000/91", Option::Kind::required},
                   unbalance_option,
                   station_option,
                   {"--operating", "The service speed or range in rpm, such as 8000..9500, for the margins"}},
       .run = run_rotor_response},
      {.name = "rotor transient",
       .summary = "Motion in time under unbalance, for any history of speed",
       .example = "rotor.toml --speed \"0 s: 300 rpm\" --speed \"6 s: 4500 rpm\" --unbalance \"240 mm: 100 g "
                  "mm @ 30\"",
       .options = {rotor_argument,
                   {"--speed", "A point of the history, such as \"6 s: 4500 rpm\"; two or more",
                    Option::Kind::repeated},
                   {"--history", "A table of time and speed, in place of --speed"},
                   unbalance_option,
                   station_option,
                   {"--step", "The time step. Default: a 64th of the fastest turn"},
                   {"--from-rest", "Start centred and still, not in steady motion", Option::Kind::flag}},
       .run = run_rotor_transient}};
  for (Command& command : commands) command.plots = command.tabulates = true;
  return commands;
}

}  // namespace heavyspot
