#include "cli/view_commands.h"

#include "balance/verdict/standards.h"
#include "cli/view_options.h"

namespace heavyspot {
namespace views {
namespace {

/// `show` takes the Viewing and the Arguments, and gives a Report.
template <class Show>
Command view_command(std::string name, std::string summary, std::string example, std::vector<Option> own,
                     Show show) {
  const auto run = [show](const Arguments& arguments, const Progress& progress) {
    auto made = show(viewing_of(arguments, progress), arguments);
    const auto report = std::make_shared<const decltype(made)>(std::move(made));
    return Reply{.text = [=] { return report->text(); },
                 .json = [=] { return report->json(); },
                 .warnings = report->subject.warnings,
                 .figure = [=] { return report->figure(); },
                 .csv = [=] { return report->csv(); }};
  };
  return {std::move(name),
          std::move(summary),
          std::move(example),
          options_for_view(std::move(own)),
          true,
          true,
          run};
}

auto run_diagnose(const Viewing& viewing, const Arguments& arguments) {
  return show_diagnosis(
      viewing,
      arguments.all("--critical",
                    [](std::string_view typed) { return Speed{parse_positive(typed, Dimension::speed)}; }),
      arguments.find("--sweep", [](const std::string& typed) { return Path(typed); }));
}

auto run_waveform(const Viewing& viewing, const Arguments& arguments) {
  return show_waveform(viewing, count_option(arguments, "--points", 100000).value_or(2000),
                       count_option(arguments, "--turns", 100).value_or(4));
}

auto run_spectrum(const Viewing& viewing, const Arguments& arguments) {
  return show_spectrum(viewing, spectrum_options(arguments));
}

auto run_full_spectrum(const Viewing& viewing, const Arguments& arguments) {
  return show_full_spectrum(viewing, spectrum_options(arguments));
}

auto run_waterfall(const Viewing& viewing, const Arguments& arguments) {
  WaterfallOptions options{.spectrum = spectrum_options(arguments)};
  if (const auto against = choice_option<int>(arguments, "--against", {"time", "speed"}))
    options.is_against_speed = against == 1;
  options.rows = count_option(arguments, "--rows", WaterfallOptions::most_rows).value_or(options.rows);
  return show_waterfall(viewing, options);
}

auto run_orbit(const Viewing& viewing, const Arguments& arguments) {
  return show_orbit(viewing, count_option(arguments, "--turns", 100).value_or(8));
}

auto run_centreline(const Viewing& viewing, const Arguments& arguments) {
  const auto readings = [](std::string_view typed) {
    const auto both = two_values(typed);
    return std::array{parse_number(both[0]), parse_number(both[1])};
  };
  const auto length = [](std::string_view typed) { return Length{parse_positive(typed, Dimension::length)}; };
  return show_centreline(viewing,
                         {arguments.find("--rest", readings), arguments.find("--clearance", length)});
}

auto run_overall(const Viewing& viewing, const Arguments& arguments) {
  const auto hz = [](std::string_view typed) { return parse_positive(typed, Dimension::frequency); };
  OverallOptions options{arguments.find("--low", hz), arguments.find("--high", hz)};
  const auto is_large =
      arguments.has("--power")
          ? std::optional(at_place("--power", [&] { return is_large_machine(arguments.at("--power")); }))
          : std::nullopt;
  const auto support = choice_option<int>(arguments, "--support", {"rigid", "flexible"});
  if (is_large.has_value() != support.has_value())
    throw BadInput(code::missing_key, "a zone needs both --power \"55 kW\" and --support, rigid or flexible");
  if (is_large) options.zones = ZoneRule{*is_large, support == 1};
  return show_overall(viewing, options);
}

}  // namespace
}  // namespace views

std::vector<Command> view_commands() {
  using namespace views;
  return {
      view_command("diagnose", "Say whether a vibration is unbalance at all, with the evidence",
                   "as-found.csv --sweep coast-down.csv",
                   {{"--sweep", "A run-up or coast-down of the same machine, to find its resonances in"},
                    {"--critical", "A critical speed that you know: \"1100 rpm\"; may be repeated",
                     Option::Kind::repeated}},
                   run_diagnose),
      view_command("waveform", "Show each channel against time, with its rms, peak and crest factor",
                   "as-found.csv --plot waveform.png",
                   {{"--turns", "How many turns the close-up shows: 4 by default"},
                    {"--points", "The most points for the whole record: 2000 by default"}},
                   run_waveform),
      view_command("spectrum", "Show amplitude against frequency or order, with the highest tones",
                   "as-found.csv --unit mm/s --amplitude rms --plot spectrum.png", with_spectrum_options(),
                   run_spectrum),
      view_command("waterfall", "Show spectra against time or speed",
                   "run-up.wav --top \"500 Hz\" --plot waterfall.png",
                   with_spectrum_options({{"--against", "time or speed; speed for one run-up or coast-down"},
                                          {"--rows", "The most spectra: 50 by default"}}),
                   run_waterfall),
      view_command("orbit", "Show the shaft's path from two sensors, with its 1X ellipse",
                   "probes.csv --mounted \"45 R, 45 L\" --rotation ccw --plot orbit.png",
                   with_pair_options({{"--turns", "How many turns to draw: 8 by default"}}), run_orbit),
      view_command("full-spectrum", "Show forward and backward whirl from two sensors",
                   "probes.csv --channel x --channel y --angles 0,90 --plot full.png",
                   with_spectrum_options(with_pair_options({})), run_full_spectrum),
      view_command(
          "centreline", "Show where the shaft sits in its bearing as the speed changes",
          "run-up.wav --clearance \"200 um\" --plot centreline.png",
          with_pair_options({{"--clearance", "Across the bearing: \"200 um\""},
                             {"--rest", "What the two channels read at rest, as recorded: \"-9.1, -8.7\""}}),
          run_centreline),
      view_command("overall", "Measure broadband velocity, with its trend and ISO 20816-3 zone",
                   "as-found.csv --power \"55 kW\" --support rigid",
                   {{"--power", "The machine's, for its zone: \"55 kW\""},
                    {"--support", "rigid or flexible"},
                    {"--low", "The band's start: 10 Hz, or 2 Hz at 600 rpm or less"},
                    {"--high", "The band's end: 1000 Hz"}},
                   run_overall)};
}

}  // namespace heavyspot
