#include "formats/csv_writer.h"

#include <fmt/core.h>

#include <cmath>
#include <iterator>
#include <string_view>

#include "core/text.h"

namespace heavyspot {
namespace {

std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_line(const std::vector<CsvTable::Cell>& cells) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) line += ',';
    if (const auto* text = std::get_if<std::string>(&cells[i])) line += csv_text(*text);
    if (const auto* number = std::get_if<double>(&cells[i]); number != nullptr && std::isfinite(*number)) {
      fmt::format_to(std::back_inserter(line), "{:.10g}", *number);
    }
  }
  return line + '\n';
}

std::string to_csv(const CsvTable& table) {
  std::string out = csv_line({table.header.begin(), table.header.end()});
  for (const auto& row : table.rows) out += csv_line(row);
  return out;
}

}  // namespace heavyspot
