#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/delimited/head.h"

namespace heavyspot::delimited {

/// Gives the body's rows one by one. Blank lines and comments are passed over. A damaged line is an error
/// if data follow it; damaged lines at the very end, as a cut-off save leaves, are dropped with a warning.
class RowReader {
 public:
  RowReader(const Dialect& dialect, const Head& head);

  /// Fills one value a field. False at the end.
  bool next(std::span<double> values);
  [[nodiscard]] std::size_t bytes_left() const { return rest_.size(); }
  [[nodiscard]] Warnings warnings() const;

 private:
  bool take_plain_row(std::span<double> values);
  bool take_odd_row(std::span<double> values);
  [[nodiscard]] std::string problem_in(const Cells& row) const;

  const Dialect& dialect_;
  const Head& head_;
  std::string_view rest_;
  std::size_t line_;
  std::optional<std::string> first_damage_;
  std::size_t damaged_lines_ = 0;  ///< Those that hold digits
};

}  // namespace heavyspot::delimited
