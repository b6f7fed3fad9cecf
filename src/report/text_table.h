#pragma once

#include <string>
#include <vector>

namespace heavyspot {

using TextRows = std::vector<std::vector<std::string>>;

/// Indented, aligned columns under a header row. The first `text_columns` are set left and the rest right.
[[nodiscard]] std::string text_table(const TextRows& rows, std::size_t text_columns = 1);

}  // namespace heavyspot
