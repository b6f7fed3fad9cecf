#pragma once

#include <string_view>

#include "formats/files.h"
#include "formats/json.h"

namespace heavyspot {

/// The workspace's folder for set-ups, calibrations, rigs and the recordings that belong to no job.
inline constexpr std::string_view live_folder = "live";

/// Makes that folder, with the rigs that are built in. A rig that somebody has edited is left alone.
void prepare_live_folder(const Path& workspace);

/// Its `rigs` and `recordings`, each with a `source` and a `name`.
[[nodiscard]] Json live_files(const Path& workspace);

/// A file in `folder` that does not exist yet, named after users' text.
[[nodiscard]] Path unused_file(const Path& folder, std::string_view name, std::string_view ending);

}  // namespace heavyspot
