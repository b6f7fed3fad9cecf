#pragma once

#include <vector>

#include "linkage/cycle.h"

namespace heavyspot::linkage {

/// The servo's angle at even steps of the crank's, from 0 to a whole turn inclusive.
struct CamTable {
  std::vector<Jet<double>> rows;
  /// The tool's largest error if the drive joins the rows by straight lines, by cubics that use the slopes,
  /// or by quintics that use the curvatures too. Absent if the chain could not follow at all.
  std::optional<double> linear_error;
  std::optional<double> cubic_error;
  std::optional<double> quintic_error;

  [[nodiscard]] std::size_t steps() const { return rows.size() - 1; }
};

[[nodiscard]] CamTable cam_table(const Cycle& cycle, std::size_t steps);

}  // namespace heavyspot::linkage
