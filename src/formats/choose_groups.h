#pragma once

#include "formats/file_groups.h"

namespace heavyspot {

struct ChosenGroups {
  std::vector<Strand> strands;       ///< Each has its group's name as its origin
  std::vector<std::string> choices;  ///< The groups, if none was named and they are separate recordings
  Warnings warnings;
};

/// Opens the groups that `options` names or, if it names none, all that could be recordings.
[[nodiscard]] ChosenGroups open_groups(const FileGroups& file, const RecordingOptions& options,
                                       const Progress& progress);

}  // namespace heavyspot
