#pragma once

#include "formats/encoding.h"
#include "formats/file_groups.h"

namespace heavyspot {

[[nodiscard]] bool is_lvm(std::string_view top);

/// A LabVIEW measurement file. Segments that follow on from one another are joined; any other starts a group.
[[nodiscard]] FileGroups read_lvm(const Utf8File& text, const Progress& progress);

}  // namespace heavyspot
