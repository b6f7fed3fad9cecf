#include "formats/xlsx_recording.h"

#include <algorithm>

#include "core/text.h"
#include "formats/delimited/cells.h"
#include "formats/delimited/read.h"
#include "formats/xlsx_file.h"

namespace heavyspot {
namespace {

/// Semicolons part the cells, so that a number typed as text may have a decimal comma.
void append_sheet_row(const SheetRow& row, std::string& text) {
  for (const std::string& cell : row) {
    if (cell.find_first_of(";\"\r\n\t") == std::string::npos) {
      text += cell;
    } else {
      std::string quoted = replace_all(cell, "\"", "\"\"");
      std::ranges::replace_if(
          quoted, [](char c) { return c == '\r' || c == '\n' || c == '\t'; }, ' ');
      text += '"' + quoted + '"';
    }
    text += ';';
  }
  text += '\n';
}

}  // namespace

SheetText sheet_as_text(const Path& path, std::size_t sheet, const Progress& progress) {
  SheetText saved{FileBytes::scratch()};
  std::string text;
  const auto take = [&](const SheetRow& row) {
    saved.rows_of_numbers += std::ranges::any_of(row, delimited::is_number) ? 1 : 0;
    append_sheet_row(row, text);
    if (text.size() > 1U << 20U) saved.file.append(std::exchange(text, {}));
  };
  read_sheet(path, sheet, take, progress);
  saved.file.append(text);
  return saved;
}

FileGroups read_workbook(const Path& path, const Progress& progress) {
  constexpr std::size_t most_sheets = 256;
  FileGroups workbook{.key = "sheet"};
  const std::vector<std::string> names = sheet_names(path);
  require_at_most(names.size(), most_sheets, "sheets");
  for (std::size_t sheet = 0; sheet < names.size(); ++sheet) {
    const auto [file, rows_of_numbers] = sheet_as_text(path, sheet, progress);
    if (rows_of_numbers == 0) continue;
    FileGroup& group = workbook.groups.emplace_back(delimited::group_of({file}));
    group.name = names[sheet];
    group.frames = rows_of_numbers;
  }
  return workbook;
}

}  // namespace heavyspot
