#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "formats/file_groups.h"

namespace heavyspot {

struct TableRows {
  std::shared_ptr<Block> block;
  std::vector<double> stamps_s;  ///< Empty if there is no time column
};

enum class Stamps { none, times, times_of_day, intervals };

/// Rows that can be read a part at a time, as often as needed.
struct PartedTable {
  Layout layout;  ///< With the rate and the number of frames, if the file states them
  Stamps stamps = Stamps::none;
  std::size_t parts = 0;
  std::function<TableRows(std::size_t part)> read;
};

/// Reads the table through once if that is the only way to learn its length or its time base.
[[nodiscard]] Strand strand_of(PartedTable table, const Opening& opening);

}  // namespace heavyspot
