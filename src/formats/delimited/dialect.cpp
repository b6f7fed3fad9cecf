#include "formats/delimited/dialect.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::delimited {
namespace {

constexpr std::size_t lines_sampled = 64;

std::vector<std::string_view> sample_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t due = lines.size() * text.size() / lines_sampled;
    if (due > text.size() - rest.size()) {
      rest = text.substr(due);
      take_line(rest);
    }
    lines.push_back(take_line(rest));
    require_short_line(lines.back());
  }
  return lines;
}

bool is_missing(std::string_view cell) {
  return cell.empty() || cell.starts_with('#') || lower(cell).ends_with("nan") ||
         lower(cell).ends_with("inf");
}

bool is_value(std::string_view cell) { return is_number(cell) || cell_clock(cell); }

/// The separator that leaves most of the text in cells that are numbers.
char best_separator(const std::vector<std::string_view>& lines) {
  char best = ',';
  std::size_t most = 0;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    std::size_t covered = 0;
    for (const std::string_view line : lines) {
      const Cells cells = split_cells(line, separator);
      for (const std::string& cell : cells) covered += cells.size() > 1 && is_number(cell) ? cell.size() : 0;
    }
    if (covered > most) best = separator;
    most = std::max(most, covered);
  }
  return best;
}

/// The decimal marks that cells prove: "0,5" proves a comma, but "1,234" may be a thousands mark.
struct MarkEvidence {
  bool point = false;
  bool comma = false;
  bool bare = false;
  std::string doubtful_comma;

  void add(std::string_view cell) {
    const auto with_point = cell_number(cell, '.');
    const auto with_comma = cell_number(cell, ',');
    point = point || (with_point && !with_comma);
    comma = comma || (with_comma && !with_point);
    if (!with_point || !with_comma) return;
    bare = bare || *with_point == *with_comma;
    if (cell.find(',') != std::string_view::npos) doubtful_comma = cell;
  }
};

char decimal_mark(const MarkEvidence& column, const MarkEvidence& file) {
  for (const MarkEvidence* evidence : {&column, &file}) {
    if (evidence->point != evidence->comma) return evidence->point ? '.' : ',';
  }
  if (column.doubtful_comma.empty()) return '.';
  if (!column.bare) return ',';
  throw BadInput(code::bad_file,
                 fmt::format("the comma in {} may mark decimals or thousands: save the numbers without "
                             "thousands marks",
                             in_quotes(column.doubtful_comma)));
}

/// The rows that hold about as many values as the fullest do.
std::vector<Cells> rows_of_data(const std::vector<std::string_view>& lines, char separator) {
  std::vector<Cells> rows;
  std::vector<std::ptrdiff_t> counts;
  for (const std::string_view line : lines) {
    rows.push_back(split_cells(line, separator));
    if (const auto values = std::ranges::count_if(rows.back(), is_value); values > 0)
      counts.push_back(values);
  }
  const std::ptrdiff_t full = counts.empty() ? 1 : quantile(counts, 0.75);
  std::erase_if(rows, [&](const Cells& row) { return 2 * std::ranges::count_if(row, is_value) <= full; });
  return rows;
}

/// A column of numbers that are mostly unreadable must not pass for a column of text.
void refuse_if_damaged(const std::vector<Cells>& rows, std::size_t column, std::size_t numbers) {
  for (const Cells& row : rows) {
    const std::string_view cell = cell_at(row, column);
    const std::size_t digit = cell.find_first_of("0123456789");
    const bool has_unit =
        is_number(cell.substr(0, cell.rfind(' '))) && cell.find_last_of("0123456789") < cell.rfind(' ');
    const bool has_odd_sign = cell.ends_with('-') || cell.ends_with(')');
    if (digit > 1 || is_value(cell) || (!has_unit && !has_odd_sign && 10 * numbers < rows.size())) continue;
    throw BadInput(code::bad_file,
                   fmt::format("column {} holds {}: save plain numbers, with any minus sign in front and the "
                               "unit in the heading",
                               column + 1, in_quotes(cell)));
  }
}

}  // namespace

std::optional<double> Field::value_in(const Cells& row) const {
  return is_clock ? cell_clock(cell_at(row, column)) : cell_number(cell_at(row, column), decimal_mark);
}

bool Dialect::is_whole(const Cells& row) const {
  return std::ranges::all_of(fields, [&](const Field& field) { return field.value_in(row).has_value(); }) &&
         std::none_of(row.begin() + std::min(columns, row.size()), row.end(), is_number);
}

Dialect find_dialect(std::string_view text) {
  const auto lines = sample_lines(text);
  Dialect dialect{.separator = best_separator(lines)};
  const std::vector<Cells> rows = rows_of_data(lines, dialect.separator);
  std::vector<std::size_t> widths;
  MarkEvidence file;
  for (const Cells& row : rows) {
    widths.push_back(row.size());
    for (const std::string& cell : row) file.add(cell);
  }
  dialect.columns = rows.empty() ? 0 : median(widths);
  if (dialect.columns > most_channels + 1) {
    throw BadInput(code::too_large,
                   fmt::format("there are {} columns; the limit is {} channels, each in a column",
                               dialect.columns, most_channels));
  }

  for (std::size_t column = 0; column < dialect.columns; ++column) {
    MarkEvidence own;
    std::size_t numbers = 0;
    std::size_t clocks = 0;
    for (const Cells& row : rows) {
      own.add(cell_at(row, column));
      numbers += is_number(cell_at(row, column)) ? 1 : 0;
      clocks += cell_clock(cell_at(row, column)) ? 1 : 0;
    }
    if (2 * (numbers + clocks) > rows.size()) {
      dialect.fields.push_back({column, decimal_mark(own, file), clocks > numbers});
    } else {
      refuse_if_damaged(rows, column, numbers);
      const auto is_blank = [&](const Cells& row) { return is_missing(cell_at(row, column)); };
      if (2 * std::ranges::count_if(rows, is_blank) >= std::ssize(rows))
        dialect.empty_columns.push_back(column);
    }
  }
  if (dialect.fields.empty()) {
    throw BadInput(code::bad_file,
                   trim(text).empty()
                       ? "the file is empty: export it again"
                       : "there are no rows of numbers: a recording in text has a row for each sample");
  }
  return dialect;
}

}  // namespace heavyspot::delimited
