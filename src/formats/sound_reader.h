#pragma once

#include "formats/recording_file.h"

namespace heavyspot {

/// A WAV, RF64 or FLAC file, read block by block. Channels are named by their numbers. Whole-number samples
/// are scaled to ±1; floating-point ones keep their values.
[[nodiscard]] OpenRecording open_sound(const Path& path);

}  // namespace heavyspot
