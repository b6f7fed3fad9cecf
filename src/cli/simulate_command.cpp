#include "cli/simulate_command.h"

#include <memory>

#include "app/simulate.h"
#include "formats/rotor_options.h"

namespace heavyspot {
namespace {

Reply run_simulate(const Arguments& arguments, const Progress& progress) {
  SimulateOptions options{.weights = arguments.all("--weight", [](const std::string& text) { return text; }),
                          .duration = arguments.find("--duration", parse_duration),
                          .rate_hz = arguments.find("--rate", parse_sample_rate),
                          .seed = arguments.find("--seed", parse_seed)};
  if (const auto points = arguments.all("--speed", parse_speed_point); !points.empty()) {
    options.speed = at_place("--speed", [&] { return SpeedHistory(points); });
  }
  const auto done = std::make_shared<const Simulation>(
      simulate(arguments.at("RIG"), arguments.at("--output"), arguments.overwrite(), options, progress));
  return {.text = [done] { return text_of(*done); },
          .json = [done] { return json_of(*done); },
          .warnings = done->warnings};
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .summary = "Record a virtual machine that has a hidden unbalance",
          .example = "examples/single-disc/rig.toml --weight \"disc: 0.7 g @ 0\" --output trial.csv",
          .options = {{"RIG", "The rig file", Option::Kind::required},
                      {"--output", "The recording to write: FILE.csv or FILE.wav", Option::Kind::required},
                      {"--weight",
                       "\"A: 1.15 g @ 0\"; repeats. All that is on the rotor, in place of the file's weights",
                       Option::Kind::repeated},
                      {"--speed", "\"2400 rpm\", or points such as \"6 s: 4500 rpm\" of a sweep; repeats",
                       Option::Kind::repeated},
                      {"--duration", "Such as \"15 s\""},
                      {"--rate", "Samples a second, such as \"51.2 kHz\""},
                      {"--seed", "Another number gives other noise and pulse faults"}},
          .run = run_simulate};
}

}  // namespace heavyspot
