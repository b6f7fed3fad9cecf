#pragma once

#include <memory>
#include <vector>

#include "core/progress.h"
#include "formats/delimited/roles.h"

namespace heavyspot::delimited {

/// The rows of a table.
struct Body {
  std::shared_ptr<Block> block;
  std::vector<double> stamps_s;  ///< Empty if there is no time column
  Warnings warnings;
};

[[nodiscard]] Body read_body(const Dialect& dialect, const Head& head, const Roles& roles,
                             const Progress& progress);

}  // namespace heavyspot::delimited
