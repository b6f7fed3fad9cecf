#pragma once

#include "formats/recording_writer.h"

namespace heavyspot::uff {

enum class Numbers { binary, text };

/// A dataset 58 or 58b for each channel of an evenly sampled recording that knows its length.
[[nodiscard]] std::unique_ptr<RecordingWriter> create(const Path& path, const Layout& layout, Numbers numbers,
                                                      Overwrite overwrite, double start_s = 0);

}  // namespace heavyspot::uff
