#pragma once

#include <string>
#include <variant>
#include <vector>

namespace heavyspot {

struct CsvTable {
  using Cell = std::variant<std::monostate, double, std::string>;

  std::vector<std::string> header;
  std::vector<std::vector<Cell>> rows;
};

/// One line with its end. Text that a spreadsheet would run as a formula is led by an apostrophe, and a
/// number that is not finite is left empty.
[[nodiscard]] std::string csv_line(const std::vector<CsvTable::Cell>& cells);

[[nodiscard]] std::string to_csv(const CsvTable& table);

}  // namespace heavyspot
