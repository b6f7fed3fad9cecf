#pragma once

#include <string_view>
#include <vector>

#include "formats/delimited/cells.h"
#include "formats/recording_file.h"

namespace heavyspot::delimited {

/// A column that holds numbers or clock times.
struct Field {
  std::size_t column = 0;
  char decimal_mark = '.';
  bool is_clock = false;
  double largest = largest_sample;

  [[nodiscard]] std::optional<double> value_in(const Cells& row) const;
};

/// How the rows of a table are written.
struct Dialect {
  char separator = ',';
  std::size_t columns = 0;  ///< The most that rows usually have
  std::vector<Field> fields;
  std::vector<std::size_t> empty_columns;  ///< Those with nothing, or NaN, in most rows

  [[nodiscard]] bool is_whole(const Cells& row) const;
};

/// Judged from lines spread over the whole text. Throws BadInput if it holds no table of numbers.
[[nodiscard]] Dialect find_dialect(std::string_view text);

}  // namespace heavyspot::delimited
