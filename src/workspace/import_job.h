#pragma once

#include "formats/files.h"
#include "formats/json.h"

namespace heavyspot {

/// A rotor file's keys. A ROSS file is put into our format.
[[nodiscard]] Json rotor_document(const Path& path);

/// The document of the job among the files uploaded to a job's folder, zipped or not.
[[nodiscard]] Json import_job(const Path& folder);

}  // namespace heavyspot
