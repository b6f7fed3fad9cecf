#pragma once

#include <deque>
#include <optional>

#include "core/units.h"
#include "signal/spectrum.h"

namespace heavyspot {

/// The latest spectra of one channel, oldest first.
class Waterfall {
 public:
  struct Row {
    double time_s = 0;
    std::optional<Speed> speed;
    Spectrum spectrum;
  };

  Waterfall(std::size_t most_rows, double top_hz) : most_rows_(most_rows), top_hz_(top_hz) {}

  /// Keeps the lines up to the top frequency, and forgets the oldest row if there are too many.
  void add(Row row);
  [[nodiscard]] const std::deque<Row>& rows() const { return rows_; }
  void clear() { rows_.clear(); }

 private:
  std::size_t most_rows_;
  double top_hz_;
  std::deque<Row> rows_;
};

}  // namespace heavyspot
