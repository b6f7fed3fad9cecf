#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/files.h"

namespace heavyspot {

/// What to take from a recording, and what its file leaves unsaid.
struct RecordingOptions {
  std::optional<double> rate_hz;    ///< For a file with no time base. One that has its own must agree.
  bool stamps_are_exact = false;    ///< A table's times are taken as written, never as a jittery clock's
  std::vector<std::string> groups;  ///< TDMS groups, MAT variables, sheets or segments
  std::vector<std::string> only;    ///< Channels; all if empty
  std::optional<std::string> time_column;
  std::optional<std::string> interval_column;  ///< Holds the time from the sample before
  std::optional<double> seconds_a_unit;        ///< Of either column
  std::optional<double> from_s;                ///< From the first sample
  std::optional<double> to_s;
  std::vector<Path> with;  ///< Files of more channels that were recorded at the same time
  /// Samples that fit in this are kept. More are read again on each pass, a fraction of it at a time.
  std::size_t memory_bytes = 128U << 20U;
};

/// One of those options as users give it: a key of a job, a flag, and a field of the station's requests.
struct RecordingChoice {
  std::string key;
  std::string help;
  void (*take)(std::string_view typed, RecordingOptions& options);
  bool repeats = false;

  [[nodiscard]] std::string flag() const;
};

/// All but `with`, as each of the three finds files in its own way.
[[nodiscard]] const std::vector<RecordingChoice>& recording_choices();

}  // namespace heavyspot
