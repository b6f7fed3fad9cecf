#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/progress.h"
#include "formats/rig_file.h"
#include "report/simulation_report.h"

namespace heavyspot {

/// What to do differently from the rig file.
struct SimulateOptions {
  std::vector<std::string> weights;  ///< Each as "A: 1.15 g @ 0"; they replace all of the file's
  std::optional<SpeedHistory> speed;
  std::optional<double> duration;
  std::optional<double> rate_hz;
  std::optional<std::uint64_t> seed;
};

/// Runs a rig and writes its recording. That lasts for the duration given, or else to the end of a speed
/// history, or else two seconds.
[[nodiscard]] Simulation simulate(const Path& rig_file, const Path& output, Overwrite overwrite,
                                  const SimulateOptions& options = {}, const Progress& progress = {});

}  // namespace heavyspot
