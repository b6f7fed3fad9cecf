#pragma once

#include <string>
#include <vector>

#include "formats/files.h"
#include "formats/json.h"

namespace heavyspot {

/// A rotor file's keys. A ROSS file is put into our format.
[[nodiscard]] Json rotor_document(const Path& path);

/// The job files nearest the top of those uploaded to a job's folder. A lone zip file is first unpacked.
[[nodiscard]] std::vector<std::string> uploaded_jobs(const Path& folder);

/// The document of one of them.
[[nodiscard]] Json import_job(const Path& folder, const std::string& job_name);

}  // namespace heavyspot
