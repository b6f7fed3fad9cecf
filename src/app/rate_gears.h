#pragma once

#include <optional>
#include <vector>

#include "formats/gear_file.h"
#include "gear/rating.h"

namespace heavyspot::gear {

/// The pair that `typed` describes, with anything more from a gear file. Throws unless some method has a
/// value.
[[nodiscard]] Rating rate_pair(GearValues typed, const std::optional<Path>& file,
                               std::optional<FactorMethod> only);

/// Each row of a table, with `defaults` for what it leaves out. A row that is out of range keeps its place.
[[nodiscard]] std::vector<Rating> rate_table(const Path& table, const GearValues& defaults,
                                             std::optional<FactorMethod> only,
                                             const std::optional<std::string>& sheet = {});

}  // namespace heavyspot::gear
