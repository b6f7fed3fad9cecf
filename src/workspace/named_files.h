#pragma once

#include <vector>

#include "formats/json.h"

namespace heavyspot {

/// The values in a job's document that are paths.
[[nodiscard]] std::vector<Json*> paths_in(Json& document);

}  // namespace heavyspot
