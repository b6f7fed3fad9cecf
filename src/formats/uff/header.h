#pragma once

#include <optional>
#include <string>

#include "formats/bytes/line_reader.h"

namespace heavyspot::uff {

/// The eleven records that describe a function in dataset 58.
struct Header {
  std::string title;
  std::string point;  ///< The response's entity, node and direction, such as "pump 12+X"
  std::string label;  ///< Of the ordinate
  std::string unit;
  bool is_time_history = false;
  bool is_double = false;
  bool is_complex = false;
  bool is_even = true;
  std::size_t count = 0;
  double start = 0;
  double step = 0;
  double seconds_a_unit = 1;
};

/// Nothing if the file ends within it.
[[nodiscard]] std::optional<Header> read_header(LineReader& lines);

/// A number in the columns of a Fortran record. Throws BadInput if they hold anything else but blanks.
[[nodiscard]] double field_number(std::string_view record, std::size_t first, std::size_t width);

}  // namespace heavyspot::uff
