#pragma once

#include <optional>

#include "chart/trace/tracing.h"
#include "formats/chart/points_file.h"

namespace heavyspot::chart {

inline constexpr int chart_format = 1;

/// The saved work on one chart: a table of its points, or a picture and how it was traced.
struct ChartFile {
  Path source;
  TableOptions table;
  std::optional<Tracing> tracing;
};

[[nodiscard]] ChartFile read_chart_file(const Path& path);

/// Of a PNG file. Any strong colour counts as dark.
[[nodiscard]] Picture read_picture(const Path& path);

}  // namespace heavyspot::chart
