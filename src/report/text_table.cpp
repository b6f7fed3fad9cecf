#include "report/text_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace heavyspot {

std::string text_table(const TextRows& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t characters = std::ranges::count_if(row[i], [](char c) { return (c & 0xC0) != 0x80; });
      widths[i] = std::max(widths[i], characters);
    }
  }
  std::string out;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      out += i < text_columns ? fmt::format("  {:<{}}", row[i], widths[i])
                              : fmt::format("  {:>{}}", row[i], widths[i]);
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

}  // namespace heavyspot
