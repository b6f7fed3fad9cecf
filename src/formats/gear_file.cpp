#include "formats/gear_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/delimited/cells.h"
#include "formats/table_text.h"
#include "formats/toml_file.h"

namespace heavyspot::gear {
namespace {

using delimited::Cells;

constexpr std::size_t most_gear_rows = 200'000;

struct GearColumn {
  std::string key;  ///< Empty for one that is not read
  std::string unit;
};

std::string unbracketed(std::string_view unit) {
  std::string bare(unit);
  std::erase_if(bare, [](char c) { return std::string_view("[]()").find(c) != std::string_view::npos; });
  return bare == "-" ? "" : std::string(trim(bare));
}

/// "module", "Module [mm]", "module (mm)" or "module_mm".
std::optional<GearColumn> column_headed(std::string_view heading) {
  for (std::size_t end = heading.size(); end != std::string_view::npos && end > 0;
       end = heading.find_last_of(" _[(,", end - 1)) {
    const auto key = find_gear_key(heading.substr(0, end));
    if (!key) continue;
    const bool has_joint = end < heading.size() && (heading[end] == '_' || heading[end] == ',');
    return GearColumn{*key, unbracketed(trim(heading.substr(end + (has_joint ? 1 : 0))))};
  }
  return std::nullopt;
}

/// The line, and its separator, that names the most keys.
std::pair<std::size_t, char> find_headings(const std::vector<std::string_view>& lines) {
  std::pair<std::size_t, char> best;
  std::ptrdiff_t most = 0;
  for (std::size_t line = 0; line < std::min<std::size_t>(lines.size(), 50); ++line) {
    for (const char separator : {',', ';', '\t', '|'}) {
      const Cells cells = delimited::split_cells(lines[line], separator);
      const auto keys = std::ranges::count_if(
          cells, [](const std::string& cell) { return column_headed(cell).has_value(); });
      if (keys > most) best = {line, separator};
      most = std::max(most, keys);
    }
  }
  if (most == 0)
    throw BadInput(code::bad_file, "no row has headings such as 'speed' and 'accuracy': add one");
  return best;
}

std::string_view number_part(std::string_view cell) {
  std::size_t length = std::min(cell.find_first_not_of("0123456789.,+-eE' \u00a0\u202f\u2212"), cell.size());
  while (length > 0 && !delimited::is_number(cell.substr(0, length))) --length;
  return cell.substr(0, length);
}

/// An unknown column of words is a remark. One of numbers may be something that the rating should have had.
std::vector<GearColumn> columns_of(const Cells& headings, const std::vector<Cells>& rows) {
  std::vector<GearColumn> columns;
  for (const std::string& heading : headings) {
    const auto has_number = [&](const Cells& row) {
      return !number_part(delimited::cell_at(row, columns.size())).empty();
    };
    const bool is_note =
        heading.empty() || lower(heading).starts_with("note") || lower(heading).starts_with("comment");
    const auto column = column_headed(heading);
    if (!column && !is_note &&
        (nearest_word(heading, {"wheel_material", "form"}) || std::ranges::any_of(rows, has_number)))
      static_cast<void>(gear_key(heading));
    if (column && std::ranges::count(columns, column->key, &GearColumn::key) > 0)
      throw BadInput(code::bad_file,
                     fmt::format("{} is a second column of {}: keep one", in_quotes(heading), column->key));
    columns.push_back(column.value_or(GearColumn{}));
  }
  return columns;
}

/// The decimal mark that the table's numbers prove, if they prove just one.
std::optional<char> proven_decimal_mark(const std::vector<Cells>& rows,
                                        const std::vector<GearColumn>& columns) {
  bool point = false;
  bool comma = false;
  for (const Cells& row : rows) {
    for (std::size_t c = 0; c < std::min(row.size(), columns.size()); ++c) {
      const std::string_view number = number_part(row[c]);
      if (number.empty() || columns[c].key.empty() || columns[c].key == "name") continue;
      point = point || !delimited::cell_number(number, ',');
      comma = comma || !delimited::cell_number(number, '.');
    }
  }
  return point == comma ? std::nullopt : std::optional(point ? '.' : ',');
}

/// As it would be typed after a flag.
std::string with_unit(const std::string& cell, const GearColumn& column, std::optional<char> decimal_mark,
                      char separator) {
  const std::string_view number = number_part(cell);
  if (number.empty() || column.key == "name") return cell;
  const std::string_view unit = trim(std::string_view(cell).substr(number.size()));
  if (!decimal_mark && separator == ';' && number.find('.') != std::string_view::npos &&
      delimited::cell_number(number, ',')) {
    throw BadInput(code::bad_file,
                   fmt::format("the point in {} may mark decimals or thousands: save the numbers "
                               "without thousands marks",
                               in_quotes(cell)));
  }
  const bool is_doubtful = !decimal_mark && number.find(',') != std::string_view::npos;
  const auto value = is_doubtful ? std::nullopt : delimited::cell_number(number, decimal_mark.value_or('.'));
  return fmt::format("{} {}", value ? fmt::format("{}", *value) : std::string(number),
                     unit.empty() ? column.unit : unit);
}

std::vector<GearRow> gear_rows_in(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty() && lines.size() <= most_gear_rows) lines.push_back(delimited::take_line(text));
  if (!text.empty()) throw BadInput(code::too_large, fmt::format("the limit is {} rows", most_gear_rows));
  const auto [heading_line, separator] = find_headings(lines);
  std::vector<Cells> rows;
  rows.reserve(lines.size());
  for (const std::string_view line : lines) rows.push_back(delimited::split_cells(line, separator));
  const Cells headings = rows[heading_line];
  std::fill_n(rows.begin(), heading_line + 1, Cells());
  std::vector<GearColumn> columns = columns_of(headings, rows);
  const std::optional<char> decimal_mark = proven_decimal_mark(rows, columns);

  std::vector<GearRow> pairs;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    const Cells& cells = rows[r];
    if (lines[r].starts_with("# ") || cells == headings) continue;
    if (std::ranges::none_of(cells, [](const std::string& cell) { return !number_part(cell).empty(); })) {
      for (std::size_t c = 0; r == heading_line + 1 && c < std::min(cells.size(), columns.size()); ++c) {
        if (columns[c].unit.empty()) columns[c].unit = unbracketed(cells[c]);
      }
      continue;
    }
    GearRow& row = pairs.emplace_back(GearRow{r + 1});
    for (std::size_t c = 0; c < cells.size(); ++c) {
      if (cells[c].empty() || cells[c] == "-") continue;
      if (c >= columns.size()) {
        throw BadInput(code::bad_file,
                       fmt::format("line {} has more cells than there are headings: if commas mark "
                                   "decimals, save with semicolons between columns",
                                   r + 1));
      }
      if (!columns[c].key.empty())
        row.values[columns[c].key] = {with_unit(cells[c], columns[c], decimal_mark, separator), headings[c]};
    }
  }
  if (pairs.empty()) throw BadInput(code::bad_file, "there are headings but no gears under them");
  return pairs;
}

}  // namespace

GearValues read_gear_file(const Path& path) {
  const TomlValue file = TomlValue::read(path);
  file.check_format(1);
  GearValues values;
  for (const auto& entry : file.entries()) {
    const TomlValue& value = entry.second;
    if (entry.first != "format")
      values[at_place(value.place(), [&] { return gear_key(entry.first); })] = {value.text(), value.place()};
  }
  return values;
}

std::vector<GearRow> read_gear_table(const Path& path, const std::optional<std::string>& sheet) {
  const std::string text = read_table_text(path, sheet);
  return at_place(path.string(), [&] { return gear_rows_in(text); });
}

}  // namespace heavyspot::gear
