#pragma once

#include <functional>
#include <string_view>

#include "formats/files.h"
#include "formats/json.h"

namespace heavyspot::chart {

/// Gives `take` a JSON file that says it is of this `kind`, in a format no newer than `newest`. Any error
/// names the file, and a missing key or a value of the wrong type is BadInput.
void read_versioned(const Path& path, std::string_view kind, int newest,
                    const std::function<void(const Json&)>& take);

}  // namespace heavyspot::chart
