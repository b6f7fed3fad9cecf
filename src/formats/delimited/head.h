#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "formats/delimited/dialect.h"
#include "signal/block_source.h"

namespace heavyspot::delimited {

inline constexpr Code lines_skipped{"lines-skipped"};

/// All that comes before the first row of data.
struct Head {
  std::vector<Channel> headings;  ///< One a field; empty names if the table has none
  std::optional<double> rate_hz;  ///< If a line states it
  Cells names;                    ///< One a column
  Cells units;
  std::string_view body;       ///< What is left of the text
  std::size_t first_line = 1;  ///< Of the body
  Warnings warnings;
};

[[nodiscard]] Channel heading_of(const Head& head, std::size_t column);

/// From the top of a file, in whole lines.
[[nodiscard]] Head read_head(std::string_view text, const Dialect& dialect);

}  // namespace heavyspot::delimited
