#pragma once

#include <optional>

#include "formats/files.h"
#include "rotor/studies.h"

namespace heavyspot {

/// A rotor file, or a job or rig file with the rotor that it names. Planes and sensors come from that job or
/// rig, or from `markers_from`; those with no position are left out.
[[nodiscard]] RotorLayout read_rotor_layout(const Path& path, const std::optional<Path>& markers_from = {});

}  // namespace heavyspot
