#pragma once

#include <string>
#include <vector>

#include "formats/recording_file.h"
#include "signal/recording.h"
#include "support/refusal.h"
#include "support/scratch_folder.h"

namespace heavyspot {

struct OpenedRecording {
  Recording recording;
  std::string warnings;

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Channel& channel : recording.layout().channels) all.push_back(channel.name);
    return all;
  }
};

inline OpenedRecording open_file(const Path& path, const RecordingOptions& options = {}) {
  const OpenRecording opened = open_timed_recording(path, options);
  return {record(*opened.source), all_of(opened.warnings)};
}

inline OpenedRecording open_bytes(const std::string& bytes, const RecordingOptions& options = {}) {
  const ScratchFolder folder;
  return open_file(folder.write("run.csv", bytes), options);
}

inline std::string refusal_to_open(const std::string& bytes, const RecordingOptions& options = {}) {
  return refusal([&] { return open_bytes(bytes, options); });
}

/// make_files.py there says how each was made.
inline const Path sample_recordings = "tests/validation/recordings";

inline std::string sample_bytes(const std::string& name) {
  std::ifstream in(sample_recordings / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

}  // namespace heavyspot
