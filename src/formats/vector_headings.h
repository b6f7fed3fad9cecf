#pragma once

#include <optional>
#include <vector>

#include "formats/delimited/cells.h"
#include "formats/vector_table.h"

namespace heavyspot {

/// What the columns of a table of 1X vectors hold.
struct VectorColumns {
  struct Pair {
    std::size_t amplitude = 0;
    std::size_t phase = 0;
    double degrees_a_unit = 1;
    VectorCurve curve;  ///< With no points yet
  };

  std::size_t speed = 0;
  double speed_in_si = 0;
  std::optional<std::size_t> channel;  ///< If each row is of one sensor, which this names
  std::optional<std::size_t> order;    ///< If each row is of one order, which this gives
  std::vector<Pair> pairs;
};

/// Whether a row names a speed and a phase.
[[nodiscard]] bool heads_vectors(const delimited::Cells& row);

/// From such a row, the one above it, which may name sensors over several columns, and a row of units.
[[nodiscard]] VectorColumns find_vector_columns(const delimited::Cells& above, const delimited::Cells& names,
                                                const delimited::Cells& units);

}  // namespace heavyspot
