#pragma once

#include "formats/file_groups.h"

namespace heavyspot::mat {

[[nodiscard]] bool is_mat(std::string_view top);

/// The real vectors and matrices of a MAT file of any version, those within structs and cells included.
[[nodiscard]] FileGroups read(const Path& path, const Progress& progress);

}  // namespace heavyspot::mat
