#pragma once

#include "formats/file_groups.h"

namespace heavyspot {

/// Hands a file to the reader that its content calls for. Errors and warnings omit the path.
[[nodiscard]] FileGroups read_groups(const Path& path, const Progress& progress);

}  // namespace heavyspot
