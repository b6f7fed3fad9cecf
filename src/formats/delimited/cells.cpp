#include "formats/delimited/cells.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace heavyspot::delimited {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// Removes `mark` from the whole part of a number if it parts it into threes.
void ungroup(std::string& number, std::string_view mark) {
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  std::size_t at = number.find_first_not_of(decimal_digits, first);
  if (at == std::string::npos || at == first || at > first + 3 || number[first] == '0') return;
  while (number.compare(at, mark.size(), mark) == 0) {
    const std::size_t group = at + mark.size();
    if (std::min(number.find_first_not_of(decimal_digits, group), number.size()) != group + 3) return;
    number.erase(at, mark.size());
    at += 3;
  }
}

}  // namespace

Cells split_cells(std::string_view line, char separator) {
  if (separator == ' ') line = trim(line);
  Cells cells(1);
  // A unit stays with its name.
  const auto precedes_unit = [&](std::size_t i) {
    return (line[i + 1] == '[' || line[i + 1] == '(') && !cells.back().ends_with(']') &&
           !cells.back().ends_with(')');
  };
  bool in_quotes = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '"' && in_quotes && line.substr(i).starts_with("\"\"")) {
      cells.back() += line[++i];
    } else if (c == '"' && (in_quotes || trim(cells.back()).empty())) {
      in_quotes = !in_quotes;
    } else if (in_quotes || (c != separator && (separator != ' ' || c != '\t')) ||
               (separator == ' ' && precedes_unit(i))) {
      cells.back() += c;
    } else if (separator != ' ' || !cells.back().empty()) {
      cells.emplace_back();
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

std::string_view cell_at(const Cells& cells, std::size_t column) {
  return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
}

std::optional<double> cell_number(std::string_view cell, char decimal_mark) {
  std::string number = replace_all(std::string(cell), "\u2212", "-");
  if (number.starts_with('+')) number.erase(0, 1);
  for (const std::string_view mark : {decimal_mark == '.' ? "," : ".", " ", "\u00a0", "\u202f", "'"})
    ungroup(number, mark);
  double value = 0;
  const char* end = number.data() + number.size();
  const auto [stop, error] = fast_float::from_chars_advanced(
      number.data(), end, value, fast_float::parse_options(fast_float::general, decimal_mark));
  return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool is_number(std::string_view cell) { return cell_number(cell, '.') || cell_number(cell, ','); }

std::optional<double> cell_clock(std::string_view cell) {
  const std::size_t colon = cell.find(':');
  if (colon == std::string_view::npos || colon == 0) return std::nullopt;
  const std::size_t start = cell.find_last_not_of(decimal_digits, colon - 1) + 1;
  std::string time(cell.substr(start, cell.find_first_not_of("0123456789:.,", colon) - start));
  if (std::ranges::count(time, ':') == 3) time[time.rfind(':')] = '.';  // Some phones write 12:30:05:250.
  const auto fields = split(time, ':');
  if (fields.size() > 3 ||
      cell.substr(0, start).find_first_not_of("0123456789-/. T") != std::string_view::npos)
    return std::nullopt;
  double seconds = 0;
  for (const std::string_view field : fields) {
    const auto value = cell_number(field, field.find(',') == std::string_view::npos ? '.' : ',');
    if (!value) return std::nullopt;
    seconds = 60 * seconds + *value;
  }
  return seconds;
}

}  // namespace heavyspot::delimited
