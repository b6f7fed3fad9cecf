#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/columns/group.h"

namespace heavyspot::delimited {

struct RaggedColumn {
  std::size_t cell = 0;  ///< Rising from one column to the next
  Channel heading;
  bool is_time = false;
  std::optional<std::size_t> time;  ///< Which earlier column gives its times
  std::optional<double> rate_hz;
  std::optional<double> start_s;
};

/// Stores rows of text whose columns need not be equally long.
class RaggedTable {
 public:
  /// With no decimal mark, either is taken, and no thousands mark.
  RaggedTable(const FileBytes& scratch, std::vector<RaggedColumn> columns, char separator,
              std::optional<char> decimal_mark);

  /// Throws BadInput for a cell that is no number, and for a hole that would shift a column against the rest.
  /// An empty row parts two batches, in each of which columns may end early.
  void add_row(std::string_view line, std::size_t line_number);

  /// Those that are not time, each tied to its time column if that holds anything.
  [[nodiscard]] std::vector<columns::Column> columns();
  [[nodiscard]] std::size_t size_of(std::size_t column) const { return spools_[column].size(); }

  double time_shift = 0;  ///< Added to the times from now on

 private:
  [[nodiscard]] double number_in(std::string_view cell, std::size_t column, std::size_t line_number);

  std::vector<RaggedColumn> columns_;
  std::vector<columns::Spool> spools_;
  std::vector<bool> has_paused_;
  char separator_;
  bool takes_either_mark_;
  char decimal_mark_;
};

}  // namespace heavyspot::delimited
