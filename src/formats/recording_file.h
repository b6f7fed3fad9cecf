#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/errors.h"
#include "core/progress.h"
#include "formats/recording_options.h"
#include "signal/block_source.h"

namespace heavyspot {

inline constexpr std::size_t most_channels = 1024;
/// Samples are kept as floats, and their squares must fit in one.
inline constexpr float largest_sample = 1e15F;

struct OpenRecording {
  std::unique_ptr<BlockSource> source;  ///< Holds at least one frame, and knows how many
  Warnings warnings;
  double start_s = 0;  ///< Of the first frame, on the file's own clock
};

/// Opens a recording of any kind that we read, going by its content and not its name. Channels at several
/// rates are brought to the highest.
[[nodiscard]] OpenRecording open_recording(const Path& path, const RecordingOptions& options = {},
                                           const Progress& progress = {});

/// As `open_recording`, but refuses a file whose rate is not known.
[[nodiscard]] OpenRecording open_timed_recording(const Path& path, const RecordingOptions& options = {},
                                                 const Progress& progress = {});

/// Channels as they were sampled, each at its own rate and length.
struct RecordingContents {
  struct Part {
    std::string group;
    std::unique_ptr<BlockSource> source;
  };
  std::vector<Part> parts;
  /// If any, these groups are separate recordings, and `open_recording` needs one of them named.
  std::vector<std::string> choices;
  std::string group_key;  ///< What this kind of file calls a group: "group", "variable" or "sheet"
  Warnings warnings;
};

[[nodiscard]] RecordingContents list_recording(const Path& path, const RecordingOptions& options = {},
                                               const Progress& progress = {});

}  // namespace heavyspot
