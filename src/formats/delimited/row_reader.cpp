#include "formats/delimited/row_reader.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "formats/recording_file.h"

namespace heavyspot::delimited {
namespace {

/// A place in the text that never passes its end.
struct Cursor {
  const char* at;
  const char* end;

  bool take(char wanted) {
    const bool found = at != end && *at == wanted;
    at += found ? 1 : 0;
    return found;
  }
  void skip_spaces() {
    while (take(' ')) {
    }
  }
  [[nodiscard]] bool ends_line() const { return at == end || *at == '\n' || *at == '\r'; }
  void skip_cell(char separator) {
    while (!ends_line() && *at != separator && *at != '"') ++at;
  }
  bool take_number(char decimal_mark, char separator, double& value) {
    const bool quoted = take('"');
    take('+');
    const fast_float::parse_options options(fast_float::general,
                                            quoted || decimal_mark != separator ? decimal_mark : '.');
    const auto [stop, error] = fast_float::from_chars_advanced(at, end, value, options);
    at = stop;
    return error == std::errc() && std::abs(value) < largest_sample && (!quoted || take('"'));
  }
};

}  // namespace

RowReader::RowReader(const Dialect& dialect, const Head& head)
    : dialect_(dialect), head_(head), rest_(head.body), line_(head.first_line - 1) {}

bool RowReader::next(std::span<double> values) {
  while (!rest_.empty()) {
    ++line_;
    if (!take_plain_row(values) && !take_odd_row(values)) continue;
    if (first_damage_) throw BadInput(code::bad_file, *first_damage_ + ": correct or delete that line");
    return true;
  }
  return false;
}

/// The quick way, for a row of nothing but ordinary cells. It takes nothing unless it takes the whole row.
bool RowReader::take_plain_row(std::span<double> values) {
  const char separator = dialect_.separator;
  Cursor cursor{rest_.data(), rest_.data() + rest_.size()};
  std::size_t f = 0;
  for (std::size_t column = 0; column < dialect_.columns; ++column) {
    if (column > 0 && !cursor.take(separator)) return false;
    cursor.skip_spaces();
    if (f < values.size() && dialect_.fields[f].column == column) {
      if (dialect_.fields[f].is_clock ||
          !cursor.take_number(dialect_.fields[f].decimal_mark, separator, values[f]))
        return false;
      if (separator != ' ') cursor.skip_spaces();
      ++f;
    } else {
      cursor.skip_cell(separator);
    }
  }
  cursor.skip_spaces();
  if (!cursor.ends_line()) return false;
  cursor.take('\r');
  cursor.take('\n');
  rest_ = {cursor.at, cursor.end};
  return true;
}

bool RowReader::take_odd_row(std::span<double> values) {
  const std::string_view line = take_line(rest_);
  if (line.starts_with("# ") ||
      trim(line).find_first_not_of(std::string(" \"") + dialect_.separator) == std::string_view::npos) {
    return false;
  }
  const Cells row = split_cells(line, dialect_.separator);
  bool is_whole = dialect_.is_whole(row);
  for (std::size_t f = 0; is_whole && f < values.size(); ++f) {
    values[f] = *dialect_.fields[f].value_in(row);
    is_whole = std::abs(values[f]) < largest_sample;
  }
  if (is_whole) return true;
  if (!first_damage_) first_damage_ = fmt::format("line {} {}", line_, problem_in(row));
  damaged_lines_ += line.find_first_of("0123456789") != std::string_view::npos ? 1 : 0;
  return false;
}

std::string RowReader::problem_in(const Cells& row) const {
  for (std::size_t f = 0; f < dialect_.fields.size(); ++f) {
    const Field& field = dialect_.fields[f];
    if (std::abs(field.value_in(row).value_or(HUGE_VAL)) < largest_sample) continue;
    const std::string_view cell = cell_at(row, field.column);
    const std::string& name = head_.headings[f].name;
    return fmt::format("has {} in column {}, where a usable number belongs",
                       cell.empty() ? "nothing" : in_quotes(cell),
                       name.empty() ? std::to_string(field.column + 1) : in_quotes(name));
  }
  return fmt::format("has {} columns where the others have {}", row.size(), dialect_.columns);
}

Warnings RowReader::warnings() const {
  if (damaged_lines_ == 0) return {};
  return {{lines_skipped,
           fmt::format("{}: the last {} left out", *first_damage_,
                       damaged_lines_ == 1 ? "line is" : fmt::format("{} lines are", damaged_lines_))}};
}

}  // namespace heavyspot::delimited
