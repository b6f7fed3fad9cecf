#include "formats/chart/number_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "core/text.h"
#include "core/units.h"
#include "formats/delimited/dialect.h"

namespace heavyspot::chart {
namespace {

using delimited::cell_at;
using delimited::Cells;

bool marks_no_value(std::string_view cell) {
  static const std::set<std::string, std::less<>> marks{"",    "-",  "--",  "\u2013", "\u2014",
                                                        "nan", "na", "n/a", "#n/a",   "null"};
  return marks.contains(lower(cell));
}

/// Nearly every cell is bare digits, which need none of the general reader's care.
std::optional<double> number_in(std::string_view cell, char decimal_mark) {
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  const bool is_bare =
      decimal_mark == '.' && error == std::errc() && end == cell.data() + cell.size() && std::isfinite(value);
  return is_bare ? value : delimited::cell_number(cell, decimal_mark);
}

/// A column as it is read, before it is known to hold numbers.
struct GatheredColumn {
  std::vector<double> values;
  std::size_t numbers = 0;
  std::vector<std::pair<std::size_t, std::string>> words;  ///< With their rows

  void add(std::string_view cell, char decimal_mark) {
    const auto number = number_in(cell, decimal_mark);
    numbers += number ? 1 : 0;
    if (!number && !marks_no_value(cell)) words.emplace_back(values.size(), cell);
    values.push_back(number.value_or(NAN));
  }

  /// Takes a column of "Av 6", "Av 6", "Av 7" as numbers. One of "P1", "P2", "P3" only names the rows.
  void read_labels() {
    if (words.size() < values.size()) return;
    std::set<std::string> wordings;
    std::set<double> distinct;
    for (const auto& [row, cell] : words) {
      const auto label = numbered_label(cell);
      if (!label) return;
      wordings.insert(label->words);
      distinct.insert(values[row] = label->number);
    }
    if (wordings.size() > 1 || 2 * distinct.size() > values.size()) return;
    numbers = words.size();
    words.clear();
  }
};

/// Headings such as "Av 6" can make a table with tabs look like one with spaces.
delimited::Dialect dialect_of_table(std::string_view text) {
  delimited::Dialect dialect = delimited::find_dialect(text);
  if (dialect.separator != ' ') return dialect;
  std::ptrdiff_t more_with_tabs = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(delimited::take_line(rest));
    if (!line.empty()) more_with_tabs += line.find('\t') == std::string_view::npos ? -1 : 1;
  }
  return more_with_tabs > 0 ? delimited::find_dialect(replace_all(std::string(text), " ", "")) : dialect;
}

class TableReader {
 public:
  explicit TableReader(std::string_view text) : dialect_(dialect_of_table(text)) {
    for (std::size_t line = 1; !text.empty(); ++line) take(delimited::take_line(text), line);
    if (table_.lines.empty()) throw BadInput(code::bad_file, "there are no rows of numbers");
  }

  NumberTable table() && {
    const auto [upper, headings] = heading_rows();
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      GatheredColumn& column = columns_[c];
      const std::string heading(cell_at(headings, c));
      const std::string named = heading.empty() ? std::to_string(c + 1) : in_quotes(heading);
      column.read_labels();
      if (column.numbers > 0 && column.numbers >= column.words.size()) {
        if (!column.words.empty()) {
          const auto& [row, cell] = column.words.front();
          throw BadInput(code::bad_file, fmt::format("line {} has {} in column {}: write a plain number",
                                                     table_.lines[row], in_quotes(cell), named));
        }
        table_.columns.push_back({heading, std::string(cell_at(upper, c)), std::move(column.values)});
      } else if (!column.words.empty() || !heading.empty()) {
        table_.warnings.push_back(
            {code::cells_unused, fmt::format("column {} holds no numbers, and is not used", named)});
      }
    }
    return std::move(table_);
  }

 private:
  void take(std::string_view text, std::size_t line) {
    const bool is_comment = text.starts_with("# ") || text.starts_with("% ");
    Cells cells = delimited::split_cells(text.substr(is_comment ? 2 : 0), dialect_.separator);
    if (std::ranges::all_of(cells, &std::string::empty) || (is_comment && !table_.lines.empty())) return;
    if (table_.lines.empty()) {
      if (is_comment || !begins_the_data(cells)) return head_.push_back(std::move(cells));
    } else if (std::ranges::find(head_, cells) != head_.end()) {
      return;
    } else if (!number_in(cells[0], '.') && std::ranges::none_of(cells, delimited::is_number)) {
      // Words under the table are a note; words within it would part two tables.
      if (note_.empty()) note_ = fmt::format("line {}, {}", line, in_quotes(text));
      return;
    }
    if (!note_.empty()) {
      throw BadInput(code::bad_file,
                     note_ + ", breaks the table: keep one table, with a column for the curve's parameter");
    }
    if (cells.size() > columns_.size())
      columns_.resize(cells.size(), {std::vector<double>(table_.lines.size(), NAN)});
    for (std::size_t c = 0; c < columns_.size(); ++c) columns_[c].add(cell_at(cells, c), decimal_mark(c));
    table_.lines.push_back(line);
  }

  /// A lone number may be a title, and numbers after a word may head a column for each curve. Under a whole
  /// row of headings, both are damaged data.
  [[nodiscard]] bool begins_the_data(const Cells& row) const {
    std::set<std::string_view> headings{""};
    for (const delimited::Field& field : dialect_.fields)
      headings.insert(head_.empty() ? "" : cell_at(head_.back(), field.column));
    const bool is_headed = headings.size() > dialect_.fields.size();
    const auto filled = std::ranges::count_if(row, [](const std::string& cell) { return !cell.empty(); });
    if (delimited::is_number(cell_at(row, dialect_.fields.front().column)))
      return is_headed || filled > 1 || dialect_.fields.size() == 1;
    return is_headed &&
           std::ranges::count_if(row, delimited::is_number) >=
               std::max<std::ptrdiff_t>(1, std::ssize(dialect_.fields) - 1) &&
           (dialect_.fields.size() > 2 || marks_no_value(cell_at(row, dialect_.fields.front().column)));
  }

  /// A short column takes that of the last long one.
  [[nodiscard]] char decimal_mark(std::size_t column) const {
    const auto field = std::ranges::find(dialect_.fields, column, &delimited::Field::column);
    return (field != dialect_.fields.end() ? *field : dialect_.fields.back()).decimal_mark;
  }

  /// The row above the headings, and the headings with any row of units joined to them.
  std::pair<Cells, Cells> heading_rows() {
    const auto heads_the_columns = [&](const Cells& row) {
      const auto is_headed = [&](const delimited::Field& field) {
        return !cell_at(row, field.column).empty();
      };
      return is_headed(dialect_.fields.back()) ||
             2 * std::ranges::count_if(dialect_.fields, is_headed) > std::ssize(dialect_.fields);
    };
    const auto is_unit = [](const std::string& cell) {
      return cell == "-" || cell.starts_with('[') || cell.starts_with('(') ||
             (cell.size() > 1 && find_sensor_unit(cell));
    };
    const auto take_last = [&] {
      Cells row = head_.empty() ? Cells() : head_.back();
      if (!head_.empty()) head_.pop_back();
      return row;
    };
    Cells headings = take_last();
    if (std::ranges::any_of(headings, is_unit) && !head_.empty() && heads_the_columns(head_.back())) {
      const Cells units = std::exchange(headings, take_last());
      for (std::size_t c = 0; c < std::min(headings.size(), units.size()); ++c) {
        const std::string unit = replace_all(replace_all(units[c], "[", ""), "]", "");
        if (!marks_no_value(unit)) headings[c] += unit.starts_with('(') ? " " + unit : " [" + unit + "]";
      }
    }
    if (!heads_the_columns(headings) && !numbered_label(cell_at(headings, 2))) return {};
    return {take_last(), headings};
  }

  delimited::Dialect dialect_;
  std::vector<Cells> head_;
  std::vector<GatheredColumn> columns_;
  std::string note_;
  NumberTable table_;
};

}  // namespace

NumberTable read_number_table(std::string_view text) { return TableReader(text).table(); }

std::optional<NumberedLabel> numbered_label(std::string_view typed) {
  const std::string label = replace_all(std::string(typed), "\u2212", "-");
  const std::size_t equals = label.rfind('=');
  std::size_t first = label.find_first_of("0123456789", equals == std::string::npos ? 0 : equals);
  if (first == std::string::npos || (equals == std::string::npos && label.find('[') < first))
    return std::nullopt;
  // In "No.5" and "Av-6" the marks belong to the words.
  for (const char mark : {'.', '-'}) {
    if (first > 0 && label[first - 1] == mark &&
        (first == 1 || std::isalpha(static_cast<unsigned char>(label[first - 2])) == 0))
      --first;
  }
  std::size_t length = std::min(label.find_first_not_of("0123456789.,eE+-", first), label.size()) - first;
  while (length > 0 && !delimited::is_number(label.substr(first, length))) --length;
  if (length == 0) return std::nullopt;
  // The first number of "3/4 in", "1 1/2" or "10^5" is not the label's value.
  const std::string rest = label.substr(first + length);
  if (const std::size_t digit = rest.find_first_of("0123456789");
      digit != std::string::npos && digit > 0 && rest.find_first_not_of(" /^*x\u00D7") == digit)
    return std::nullopt;
  std::string words = label.substr(0, first);
  words.erase(words.find_last_not_of(" =:_-") + 1);
  return NumberedLabel{parse_number(label.substr(first, length)),
                       std::string(trim(fmt::format("{} {}", words, trim(rest))))};
}

}  // namespace heavyspot::chart
