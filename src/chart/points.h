#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/matrix.h"

namespace heavyspot::chart {

/// What was read off a chart.
struct Points {
  std::vector<std::string> input_names;
  std::string output_name;
  Matrix inputs;  ///< A row for each point
  Vector values;
  std::optional<double> full_scale = {};  ///< The height of a linear axis that they are known to be read on

  [[nodiscard]] Points at_rows(const std::vector<Index>& rows) const {
    return {input_names, output_name, inputs(rows, Eigen::all), values(rows), full_scale};
  }
};

/// How points lie: on curves, along which one input runs while the others stay fixed, or else scattered.
struct Family {
  Index along = 0;
  std::vector<Index> across;               ///< The other inputs
  std::vector<std::vector<Index>> curves;  ///< Rows by rising `along`; curves by rising parameters
  bool is_scattered = false;
};

[[nodiscard]] Family family_of(const Matrix& inputs);

/// Sorted, each once.
[[nodiscard]] std::vector<double> distinct_values(const Vector& values);

/// About `most` rows, spread over every curve.
[[nodiscard]] std::vector<Index> spread_rows(const Family& family, Index most);

}  // namespace heavyspot::chart
