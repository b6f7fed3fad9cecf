#include "formats/uff/header.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/delimited/cells.h"
#include "formats/encoding.h"

namespace heavyspot::uff {
namespace {

std::string_view field_of(std::string_view record, std::size_t first, std::size_t width) {
  return trim(record.substr(std::min(first, record.size()), width));
}

std::string field_text(std::string_view record, std::size_t first, std::size_t width) {
  const std::string_view text = field_of(record, first, width);
  return lower(text) == "none" ? "" : as_utf8(text);
}

std::string response_point(std::string_view record) {
  constexpr std::array axes{"", "X", "Y", "Z", "RX", "RY", "RZ"};
  const auto direction = delimited::cell_number(field_of(record, 51, 4), '.').value_or(0);
  const auto node = delimited::cell_number(field_of(record, 41, 10), '.').value_or(0);
  std::string point = field_text(record, 31, 10);
  if (node != 0) point += fmt::format("{}{}", point.empty() ? "" : " ", node);
  if (std::abs(direction) >= 1 && std::abs(direction) <= 6)
    point +=
        fmt::format("{}{}", direction > 0 ? '+' : '-', axes[static_cast<std::size_t>(std::abs(direction))]);
  return point;
}

}  // namespace

double field_number(std::string_view record, std::size_t first, std::size_t width) {
  const std::string_view field = field_of(record, first, width);
  if (field.empty()) return 0;
  if (const auto value = delimited::cell_number(replace_all(lower(field), "d", "e"), '.')) return *value;
  throw BadInput(code::bad_file,
                 fmt::format("columns {} to {} of {} should hold one number: export the file again",
                             first + 1, first + width, in_quotes(record)));
}

std::optional<Header> read_header(LineReader& lines) {
  std::array<std::string, 12> record;  // Counted from 1, as the specification does
  for (std::size_t r = 1; r < record.size(); ++r) {
    const auto line = lines.next();
    if (!line || lines.is_cut()) return std::nullopt;
    record[r] = *line;
  }
  constexpr double general = 0;
  constexpr double time_response = 1;
  constexpr double time_axis = 17;
  const double function = field_number(record[6], 0, 5);
  const double ordinate = field_number(record[7], 0, 10);
  const double count = field_number(record[7], 10, 10);
  if ((ordinate != 2 && ordinate != 4 && ordinate != 5 && ordinate != 6) || count < 0 || count > 1e10) {
    throw BadInput(code::bad_file,
                   fmt::format("{} should give a data type of 2, 4, 5 or 6 and a number of values: "
                               "export the file again",
                               in_quotes(record[7])));
  }
  const auto time_unit = find_unit(field_text(record[8], 47, 33), Dimension::time);
  const double axis = field_number(record[8], 0, 10);
  const bool is_against_time = axis == time_axis || (axis <= 1 && (time_unit || function == time_response));
  return Header{.title = field_text(record[1], 0, 160),
                .point = response_point(record[6]),
                .label = field_text(record[9], 26, 20),
                .unit = field_text(record[9], 47, 33),
                .is_time_history =
                    (function == general || function == time_response) && is_against_time && ordinate < 5,
                .is_double = ordinate == 4 || ordinate == 6,
                .is_complex = ordinate >= 5,
                .is_even = field_number(record[7], 20, 10) != 0,
                .count = static_cast<std::size_t>(count),
                .start = field_number(record[7], 30, 13),
                .step = field_number(record[7], 43, 13),
                .seconds_a_unit = time_unit ? time_unit->in_si : 1};
}

}  // namespace heavyspot::uff
