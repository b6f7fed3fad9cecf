#include "formats/table_text.h"

#include <algorithm>

#include "core/errors.h"
#include "core/text.h"
#include "formats/xlsx_file.h"

namespace heavyspot {

std::string read_table_text(const Path& path, const std::optional<std::string>& sheet) {
  constexpr std::size_t most_table_bytes = 256U << 20U;
  require_readable(path);
  if (!is_xlsx(path)) return read_text(path, most_table_bytes);
  return at_place(path.string(), [&] {
    std::string text;
    for (const SheetRow& row : sheet_rows(path, sheet ? choose(*sheet, sheet_names(path)) : 0)) {
      for (std::string cell : row) {
        std::ranges::replace_if(
            cell, [](char c) { return c == '\n' || c == '\r' || c == '\t' || c == '"'; }, ' ');
        text += cell + '\t';
      }
      text += '\n';
    }
    return text;
  });
}

}  // namespace heavyspot
