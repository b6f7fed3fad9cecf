#pragma once

#include <string_view>

#include "formats/recording_file.h"

namespace heavyspot::delimited {

/// A recording from UTF-8 text with a row a sample, as instruments and spreadsheets write it.
[[nodiscard]] OpenRecording read(std::string_view text, const RecordingOptions& options = {},
                                 const Progress& progress = {});

}  // namespace heavyspot::delimited
