#include "app/simulate.h"

#include <fmt/core.h>

#include "formats/recording_writer.h"
#include "rotor/rig/virtual_rig.h"

namespace heavyspot {
namespace {

void adjust_rig(RigFile& file, const SimulateOptions& options) {
  Rig& rig = file.rig;
  if (!options.weights.empty()) at_place("the weight", [&] { file.fit(options.weights); });
  rig.rate_hz = options.rate_hz.value_or(rig.rate_hz);
  rig.seed = options.seed.value_or(rig.seed);
  rig.top_speed = 0;  // Nobody will ask for more than the history does.
  if (options.speed) {
    rig.speed = *options.speed;
    // The file's duration was meant for the file's speed, and would cut a sweep short.
    if (rig.speed.points().size() > 1) rig.duration.reset();
  }
  const double end = rig.speed.points().back().time;
  rig.duration = options.duration.value_or(rig.duration.value_or(end > 0 ? end : 2));
}

void require_modest_size(const Rig& rig) {
  constexpr double most_samples = 4e9;
  constexpr double most_turns = 1e7;
  const double duration = rig.duration.value_or(0);
  if (duration * rig.rate_hz * (rig.sensors.size() + 1) > most_samples ||
      duration * rig.fastest() / two_pi > most_turns) {
    throw BadInput(code::too_large,
                   "a simulation may have 4 billion samples and 10 million turns: shorten the "
                   "duration or lower the rate");
  }
}

}  // namespace

Simulation simulate(const Path& rig_file, const Path& output, Overwrite overwrite,
                    const SimulateOptions& options, const Progress& progress) {
  RigFile file = read_rig_file(rig_file);
  adjust_rig(file, options);
  require_modest_size(file.rig);
  VirtualRig source = at_place(rig_file.string(), [&] { return VirtualRig(file.rig); });
  const auto writer = create_recording(output, source.layout(), overwrite);
  std::size_t frames = 0;
  while (const BlockPtr block = source.next()) {
    writer->write(*block);
    frames += block->frames;
    progress("simulating", static_cast<double>(frames) / source.layout().frames.value_or(frames));
  }
  writer->finish();
  return {std::move(file), output, source.layout().channels, frames, source.warnings()};
}

}  // namespace heavyspot
