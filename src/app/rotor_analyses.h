#pragma once

#include "formats/files.h"
#include "rotor/studies.h"

// Each takes a rotor file, or a job or rig file that names one. Where no station is given, the rotor's usual
// ones are used.
namespace heavyspot {

[[nodiscard]] RotorLayout show_rotor(const Path& file, const std::optional<Path>& markers_from);

[[nodiscard]] ModeStudy rotor_modes(const Path& file, double speed, int count);

[[nodiscard]] CampbellStudy rotor_campbell(const Path& file, std::vector<double> speeds,
                                           std::optional<int> count, double order,
                                           const Progress& progress = {});

[[nodiscard]] ResponseStudy rotor_response(const Path& file, const std::vector<double>& speeds,
                                           Excitation excitation, std::optional<SpeedRange> operating,
                                           const Progress& progress = {});

/// From a table or recording with a time base and one channel of speed, in rpm unless it says otherwise.
[[nodiscard]] SpeedHistory load_speed_history(const Path& table);

[[nodiscard]] TransientStudy rotor_transient(const Path& file, const SpeedHistory& history,
                                             Excitation excitation, const TransientOptions& options,
                                             const Progress& progress = {});

}  // namespace heavyspot
