#pragma once

#include "formats/columns/group.h"
#include "formats/uff/header.h"

namespace heavyspot::uff {

[[nodiscard]] bool is_delimiter(std::string_view line);

/// A real function's values as text, up to and including the line that ends the dataset.
[[nodiscard]] columns::Column read_text_values(const Header& header, LineReader& lines,
                                               const FileBytes& scratch);

/// A function's values in binary. `opening` is the line that starts the 58b dataset. `lines` moves past them.
[[nodiscard]] columns::Column read_binary_values(const Header& header, std::string_view opening,
                                                 LineReader& lines, const FileBytes& file);

}  // namespace heavyspot::uff
