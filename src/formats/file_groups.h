#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/bytes/file_bytes.h"
#include "formats/recording_file.h"
#include "signal/align.h"

namespace heavyspot {

namespace code {
inline constexpr Code file_cut_short{"file-cut-short"};
inline constexpr Code not_read{"not-read"};
inline constexpr Code channels_cut{"channels-cut"};
}  // namespace code

inline constexpr std::size_t most_groups = 4096;

/// How a group is to be opened.
struct Opening {
  const RecordingOptions& options;
  const Progress& progress;
  Warnings& warnings;
  std::vector<std::string> variables;  ///< Those wanted of the group; all if empty
};

/// Channels that a file keeps together: a TDMS group, a sheet, MAT variables of one length.
struct FileGroup {
  std::string name;
  std::size_t frames = 1;  ///< Of its longest channel, roughly: to tell a recording from a table of settings
  bool is_timed = false;   ///< Known to be, before it is opened
  std::vector<std::string> variables;
  std::function<std::vector<Strand>(const Opening&)> open;
};

/// What every reader returns. Its errors and warnings omit the path.
struct FileGroups {
  std::vector<FileGroup> groups;
  Warnings warnings;
  std::string key = "group";
};

/// Throws `too-large` if there are more than `most`.
void require_at_most(std::size_t count, std::size_t most, std::string_view things);

/// A file that is cut short still holds a fair share of what its header claims. Throws for one that does not.
void require_fair_claim(double claimed_bytes, const FileBytes& file);

[[nodiscard]] Warning cut_short(std::string_view what, std::size_t held, std::size_t claimed);

}  // namespace heavyspot
