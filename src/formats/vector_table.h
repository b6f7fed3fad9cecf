#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/conventions.h"
#include "formats/files.h"

namespace heavyspot {

/// One sensor's 1X against speed, as another analyser exported it.
struct VectorCurve {
  struct Point {
    Speed speed;
    double amplitude = 0;
    double phase_deg = 0;
  };

  std::string name;          ///< The heading of its amplitudes, or the text in a column of channels
  std::optional<Unit> unit;  ///< These three only where the headings state them
  std::optional<Detector> detector;
  std::optional<Sense> sense;
  std::vector<Point> points;  ///< In the table's order; never empty
};

/// From delimited text or a workbook's first sheet. Sensors may have columns of their own, or rows.
[[nodiscard]] std::vector<VectorCurve> read_vector_table(const Path& path);

}  // namespace heavyspot
