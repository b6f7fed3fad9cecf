#include "cli/reproduce_udl_command.h"

#include <memory>

#include "app/reproduce_udl.h"
#include "formats/job_one_run.h"

namespace heavyspot {
namespace {

Reply run_reproduce_udl(const Arguments& arguments, const Progress& progress) {
  ReproduceOptions options;
  if (const auto seeds =
          arguments.find("--seeds", [](std::string_view text) { return parse_whole_number(text, 1, 100); }))
    options.seeds = *seeds;
  options.epochs = arguments.find("--epochs", parse_epochs).value_or(options.epochs);
  const auto rigs = arguments.all("RIG", [](const std::string& text) { return Path(text); });
  const auto done = std::make_shared<const UdlReproduction>(reproduce_udl(rigs, options, progress));
  return {.text = [done] { return text_of(*done); },
          .json = [done] { return json_of(*done); },
          .figure = [done] { return figure_of(*done); }};
}

}  // namespace

Command reproduce_udl_command() {
  return {.name = "reproduce udl",
          .summary = "Try the deep-learning method as published on virtual rigs, beside the others",
          .example = "examples/four-disc/rig.toml examples/four-disc/rig-ball-bearings.toml",
          .options = {{"RIG", "Rig files with probes and force sensors", Option::Kind::repeated},
                      {"--seeds", "How many trainings; 7 unless given"},
                      {"--epochs", "Of each training as published; 20 unless given, and 2000 in the paper"}},
          .plots = true,
          .run = run_reproduce_udl};
}

}  // namespace heavyspot
