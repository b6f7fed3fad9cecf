#pragma once

#include "formats/encoding.h"
#include "formats/file_groups.h"

namespace heavyspot::uff {

[[nodiscard]] bool is_uff(std::string_view top);

/// The time histories among a universal file's datasets 58 and 58b. A channel that comes again starts a
/// group.
[[nodiscard]] FileGroups read(const Utf8File& text, const Progress& progress);

}  // namespace heavyspot::uff
