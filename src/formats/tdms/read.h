#pragma once

#include "formats/file_groups.h"

namespace heavyspot::tdms {

/// The numeric channels of a National Instruments TDMS file, scaled as it says.
[[nodiscard]] FileGroups read(const FileBytes& file, const Progress& progress);

}  // namespace heavyspot::tdms
