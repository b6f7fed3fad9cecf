#pragma once

#include "formats/recording_file.h"

namespace heavyspot {

struct ConvertOptions {
  RecordingOptions reading;
  Path output;           ///< Its ending chooses the format
  bool is_text = false;  ///< UFF 58, not 58b
  Overwrite overwrite = Overwrite::refuse;
};

struct Conversion {
  Layout layout;  ///< As written
  Warnings warnings;
};

/// Writes any recording that can be read as CSV, WAV or UFF.
[[nodiscard]] Conversion convert(const Path& path, const ConvertOptions& options,
                                 const Progress& progress = {});

}  // namespace heavyspot
