#pragma once

#include <memory>
#include <optional>

#include "core/errors.h"
#include "core/progress.h"
#include "formats/files.h"
#include "signal/block_source.h"

namespace heavyspot {

inline constexpr std::size_t most_channels = 1024;
/// Samples are kept as floats, and their squares must fit in one.
inline constexpr float largest_sample = 1e15F;

struct RecordingOptions {
  std::optional<double> rate_hz;  ///< For a file with no time base. One that has its own must agree.
  bool stamps_are_exact = false;  ///< A table's times are taken as written, never as a jittery clock's
};

struct OpenRecording {
  std::unique_ptr<BlockSource> source;  ///< Holds at least one frame
  Warnings warnings;
};

/// Opens a recording of any kind that we read, going by its content and not its name.
[[nodiscard]] OpenRecording open_recording(const Path& path, const RecordingOptions& options = {},
                                           const Progress& progress = {});

/// As `open_recording`, but refuses a file whose rate is not known.
[[nodiscard]] OpenRecording open_timed_recording(const Path& path, const RecordingOptions& options = {},
                                                 const Progress& progress = {});

}  // namespace heavyspot
