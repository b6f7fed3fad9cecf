#include "cli/recording_commands.h"

#include <fmt/format.h>

#include <cmath>

#include "app/new_job.h"
#include "app/recordings.h"
#include "cli/recording_options.h"
#include "core/text.h"
#include "formats/toml_file.h"
#include "report/bode_report.h"
#include "report/recording_summary.h"
#include "report/vectors.h"

namespace heavyspot {
namespace {

/// The lines of a job that repeat the choices given as flags.
std::string choices_as_keys(const Arguments& arguments) {
  std::string lines;
  for (const RecordingChoice& choice : recording_choices()) {
    const auto values = arguments.all(choice.flag(), toml_string);
    if (values.size() == 1) lines += fmt::format("{} = {}\n", choice.key, values[0]);
    if (values.size() > 1) lines += fmt::format("{} = [{}]\n", choice.key, fmt::join(values, ", "));
  }
  return lines;
}

Reply run_new(const Arguments& arguments, const Progress& progress) {
  const auto output = arguments.find("--output", [](const std::string& typed) { return Path(typed); });
  const NewJob job =
      new_job({.recordings = arguments.all("RECORDING", [](const std::string& typed) { return Path(typed); }),
               .planes = arguments.find(
                   "--planes", [](std::string_view typed) { return parse_whole_number(typed, 1, 100); }),
               .folder = output ? output->parent_path() : Path(),
               .reading = recording_options(arguments),
               .settings = choices_as_keys(arguments)},
              progress);
  if (output) write_file(*output, job.text, arguments.overwrite());
  return {.text =
              [=] {
                return output ? fmt::format(
                                    "Wrote {0}. Replace every \"?\" in it, then run: heavyspot balance {0}\n",
                                    output->string())
                              : job.text;
              },
          .json =
              [=] {
                return Json{{"job", job.text}};
              },
          .warnings = job.warnings};
}

Reply run_inspect(const Arguments& arguments, const Progress& progress) {
  const Inspection found = inspect(arguments.at("FILE"), recording_options(arguments), progress);
  return {.text = [=] { return summary_text(found.parts, found.choice_key); },
          .json = [=] { return summary_json(found.parts); },
          .warnings = found.warnings};
}

SlowRoll parse_slow_roll(std::string_view typed) {
  if (lower(typed) == "none") return {.is_subtracted = false};
  return {.speed = Speed{parse_positive(typed, Dimension::speed)}};
}

Reply run_bode(const Arguments& arguments, const Progress& progress) {
  const BodeOptions options{tracking_options(arguments),
                            arguments.find("--slow-roll", parse_slow_roll).value_or(SlowRoll()),
                            arguments.find("--after", [](const std::string& typed) { return Path(typed); })};
  const auto study = std::make_shared<const BodeStudy>(study_bode(arguments.at("FILE"), options, progress));
  return {.text = [=] { return bode_text(*study); },
          .json = [=] { return bode_json(*study); },
          .warnings = study->warnings,
          .figure = [=] { return bode_figure(*study); },
          .csv = [=] { return bode_csv(*study); }};
}

Reply run_vectors(const Arguments& arguments, const Progress& progress) {
  const auto survey = std::make_shared<const VectorSurvey>(
      measure_vectors(arguments.at("FILE"), tracking_options(arguments), progress));
  return {.text = [=] { return vectors_text(*survey); },
          .json = [=] { return vectors_json(*survey); },
          .warnings = survey->warnings,
          .figure = [=] { return vectors_figure(*survey); },
          .csv = [=] { return vectors_csv(*survey); }};
}

}  // namespace

Command new_command() {
  return {.name = "new",
          .summary = "Write a commented job file to fill in",
          .example = "as-found.csv trial-a.csv trial-b.csv --output job.toml",
          .options = with_reading_options(
              {{"RECORDING", "The run as found, then any trial runs. None for typed readings",
                Option::Kind::repeated},
               {"--output", "The file to write; otherwise the job is printed"},
               {"--planes", "How many correction planes there are"}}),
          .run = run_new};
}

Command inspect_command() {
  return {.name = "inspect",
          .summary = "List a recording's channels",
          .example = "as-found.csv",
          .options = options_for_recording(),
          .run = run_inspect};
}

Command vectors_command() {
  return {.name = "vectors",
          .summary = "Measure speed and each channel's 1X amplitude and phase",
          .example = "as-found.csv --keyphase tach --plot trend.png",
          .options = options_for_tracking(
              {{"--speed", "Which speed to measure at, if the record holds several: \"1500 rpm\""}}),
          .plots = true,
          .tabulates = true,
          .run = run_vectors};
}

Command bode_command() {
  return {.name = "bode",
          .summary = "Show 1X against speed, with the critical speeds and their damping",
          .example = "run-up.wav --after balanced.wav --plot bode.png",
          .options = options_for_tracking(
              {{"--after", "The same sweep after balancing, to overlay and compare"},
               {"--slow-roll",
                "The speed whose vector is runout, such as \"300 rpm\", or none; found if left out"}}),
          .plots = true,
          .tabulates = true,
          .run = run_bode};
}

}  // namespace heavyspot
