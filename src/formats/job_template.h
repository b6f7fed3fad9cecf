#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/files.h"
#include "signal/block_source.h"

namespace heavyspot {

struct JobOutline {
  std::size_t planes = 2;
  std::optional<Layout> layout;  ///< Of the recordings; absent for typed readings
  std::optional<std::size_t> keyphase;
  std::string settings;  ///< Lines for the top of the file
  std::vector<Path> recordings;
  std::string group_key;
  std::vector<std::string> groups;  ///< One a recording, if they all lie in one file
};

/// A commented job file. What only the user can know is written as "?", which no job accepts, so that an
/// unfinished file cannot give a weight.
[[nodiscard]] std::string job_template(const JobOutline& outline);

}  // namespace heavyspot
