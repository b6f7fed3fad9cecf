#pragma once

#include <string_view>

#include "formats/file_groups.h"

namespace heavyspot {

/// Starts a comment that lists the channels, a line each, as "name<tab>unit".
inline constexpr std::string_view channel_list_mark = "Channels:\n";

/// A WAV, RF64 or FLAC file, read a block at a time. Whole numbers are scaled to ±1; floats stay as they are.
[[nodiscard]] FileGroups read_sound(const Path& path);

}  // namespace heavyspot
