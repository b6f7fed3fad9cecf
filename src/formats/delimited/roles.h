#pragma once

#include <optional>
#include <vector>

#include "formats/delimited/head.h"

namespace heavyspot::delimited {

/// What each field of a table is for. A field that only counts rows has no role.
struct Roles {
  std::optional<std::size_t> time;  ///< Absent too where its unit is in doubt
  double seconds_a_unit = 1;
  std::vector<std::size_t> channels;
};

[[nodiscard]] Roles find_roles(const Dialect& dialect, const Head& head);

}  // namespace heavyspot::delimited
