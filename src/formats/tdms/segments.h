#pragma once

#include "core/progress.h"
#include "formats/tdms/objects.h"

namespace heavyspot::tdms {

/// Goes through every segment, noting where each channel's samples lie.
[[nodiscard]] Objects read_segments(const FileBytes& file, Warnings& warnings, const Progress& progress);

}  // namespace heavyspot::tdms
