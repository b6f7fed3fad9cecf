#include "formats/delimited/row_reader.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/text.h"

namespace heavyspot::delimited {
namespace {

/// ±10⁻ᵏ. Signs are random, so looking one up beats a branch.
constexpr auto place_values = [] {
  std::array<std::array<double, 2>, 16> values{};
  double ten_to_k = 1;
  for (auto& pair : values) {
    pair = {1 / ten_to_k, -1 / ten_to_k};
    ten_to_k *= 10;
  }
  return values;
}();

/// A place in a line that has a line end, at which every scan stops, and three more bytes after that.
struct Cursor {
  const char* at;

  bool take(char wanted) {
    if (*at != wanted) return false;
    ++at;
    return true;
  }
  void skip_spaces() {
    while (take(' ')) {
    }
  }
  [[nodiscard]] bool ends_line() const { return *at == '\n' || *at == '\r'; }
  void skip_cell(char separator) {
    while (!ends_line() && *at != separator && *at != '"') ++at;
  }
  void take_digits(std::uint64_t& digits) {
    for (unsigned digit = 0; (digit = *at - '0') < 10; ++at) digits = 10 * digits + digit;
  }
  void take_digits_by_fours(std::uint64_t& digits) {
    for (std::uint32_t four = 0;; at += 4) {
      static_assert(std::endian::native == std::endian::little);
      std::memcpy(&four, at, 4);
      if ((((four + 0x46464646U) | (four - 0x30303030U)) & 0x80808080U) != 0) return take_digits(digits);
      const std::uint32_t pairs = ((four & 0x0F0F0F0FU) * 2561 >> 8U) & 0x00FF00FFU;
      digits = 10000 * digits + (pairs * 6553601 >> 16U);
    }
  }
  /// Up to 15 digits with no exponent, to the last bit but one: twice as quick as the general way.
  bool take_short_number(char decimal_mark, double& value) {
    const auto negative = static_cast<std::size_t>(*at == '-');
    const char* first = at += negative;
    std::uint64_t digits = 0;
    take_digits(digits);
    const std::ptrdiff_t whole = at - first;
    const bool has_mark = take(decimal_mark);
    const char* fraction = at;
    if (has_mark) take_digits_by_fours(digits);
    const std::ptrdiff_t places = at - fraction;
    if (whole == 0 || whole + places > 15 || (*at | 0x20) == 'e') return false;
    value = static_cast<double>(static_cast<std::int64_t>(digits)) * place_values[places][negative];
    return true;
  }
  bool take_any_number(const char* end, char decimal_mark, char separator, double& value) {
    skip_spaces();
    const bool quoted = take('"');
    take('+');
    const fast_float::parse_options options(fast_float::general,
                                            quoted || decimal_mark != separator ? decimal_mark : '.');
    const auto [stop, error] = fast_float::from_chars_advanced(at, end, value, options);
    at = stop;
    return error == std::errc() && (!quoted || take('"'));
  }
};

}  // namespace

RowReader::RowReader(const Dialect& dialect, const Head& head, std::string_view lines)
    : dialect_(dialect), head_(head), line_(head.first_line - 1) {
  continue_with(lines);
}

void RowReader::continue_with(std::string_view lines) {
  rest_ = lines;
  tail_bytes_ =
      lines.size() < 4 ? lines.size() : lines.size() - (lines.find_last_of("\r\n", lines.size() - 4) + 1);
}

bool RowReader::next(std::span<double> values) {
  while (!rest_.empty()) {
    ++line_;
    if (take_plain_row(values) || take_odd_row(values)) return true;
  }
  return false;
}

/// The quick way, for a row of nothing but ordinary cells. It takes nothing unless it takes the whole row.
bool RowReader::take_plain_row(std::span<double> values) {
  if (rest_.size() <= tail_bytes_) return false;
  const char separator = dialect_.separator;
  const char* end = rest_.data() + rest_.size();
  Cursor cursor{rest_.data()};
  const Field* field = dialect_.fields.data();
  const Field* last_field = &dialect_.fields.back();
  double* value = values.data();
  for (std::size_t column = 0, columns = dialect_.columns; column < columns; ++column) {
    if (column > 0 && !cursor.take(separator)) {
      cursor.skip_spaces();
      if (!cursor.take(separator)) return false;
    }
    if (field > last_field || field->column != column) {
      cursor.skip_spaces();
      cursor.skip_cell(separator);
      continue;
    }
    const char mark = field->decimal_mark;
    if (Cursor again = cursor; mark == separator || !cursor.take_short_number(mark, *value)) {
      if (!again.take_any_number(end, mark, separator, *value) || !(std::abs(*value) < field->largest))
        return false;
      cursor = again;
    }
    ++field;
    ++value;
  }
  cursor.skip_spaces();
  if (!cursor.ends_line()) return false;
  rest_ = {cursor.at + 1, end};
  if (*cursor.at == '\r' && rest_.starts_with('\n')) rest_.remove_prefix(1);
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
    is_whole = std::abs(values[f]) < dialect_.fields[f].largest;
  }
  if (is_whole) return true;
  if (!first_damage_) first_damage_ = fmt::format("line {} {}", line_, problem_in(row));
  damaged_lines_ += line.find_first_of("0123456789") != std::string_view::npos ? 1 : 0;
  return false;
}

std::string RowReader::problem_in(const Cells& row) const {
  for (std::size_t f = 0; f < dialect_.fields.size(); ++f) {
    const Field& field = dialect_.fields[f];
    if (std::abs(field.value_in(row).value_or(HUGE_VAL)) < field.largest) continue;
    const std::string_view cell = cell_at(row, field.column);
    const std::string& name = head_.headings[f].name;
    return fmt::format("has {} in column {}, where a usable number belongs",
                       cell.empty() ? "nothing" : in_quotes(cell),
                       name.empty() ? std::to_string(field.column + 1) : in_quotes(name));
  }
  return fmt::format("has {} columns where the others have {}", row.size(), dialect_.columns);
}

}  // namespace heavyspot::delimited
