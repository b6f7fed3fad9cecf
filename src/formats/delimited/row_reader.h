#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/delimited/head.h"

namespace heavyspot::delimited {

/// Gives whole rows one by one, passing over blank lines, comments and damaged lines.
class RowReader {
 public:
  RowReader(const Dialect& dialect, const Head& head, std::string_view lines);

  /// Goes on to the lines that follow. Messages number lines rightly if the first started the body.
  void continue_with(std::string_view lines);

  /// Fills one value a field. False at the end.
  bool next(std::span<double> values);
  /// What is wrong with the first damaged line so far.
  [[nodiscard]] const std::optional<std::string>& damage() const { return first_damage_; }
  /// Counts only those that hold digits.
  [[nodiscard]] std::size_t damaged_lines() const { return damaged_lines_; }

 private:
  bool take_plain_row(std::span<double> values);
  bool take_odd_row(std::span<double> values);
  [[nodiscard]] std::string problem_in(const Cells& row) const;

  const Dialect& dialect_;
  const Head& head_;
  std::string_view rest_;
  std::size_t tail_bytes_ = 0;  ///< Of the last lines, in which the quick way could read past the end
  std::size_t line_;
  std::optional<std::string> first_damage_;
  std::size_t damaged_lines_ = 0;
};

}  // namespace heavyspot::delimited
