#pragma once

#include <string>
#include <vector>

#include "formats/recording_file.h"

namespace heavyspot {

struct NewJobOptions {
  std::vector<Path> recordings;       ///< As found first, then any trial runs; none for typed readings
  std::optional<std::size_t> planes;  ///< One a trial recording, or two, if absent
  Path folder;                        ///< Where the job will be saved, as its paths are relative to that
  RecordingOptions reading;
  std::string settings;  ///< `reading` as the lines of a job
};

struct NewJob {
  std::string text;
  Warnings warnings;
};

/// A commented job file, with sensors and key-phase taken from the first recording.
[[nodiscard]] NewJob new_job(const NewJobOptions& options, const Progress& progress = {});

}  // namespace heavyspot
