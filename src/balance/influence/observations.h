#pragma once

#include <optional>
#include <vector>

#include "balance/job.h"

namespace heavyspot::influence {

struct Observation {
  const Run* run;
  const Reading* reading;
};

/// All that is known of one sensor in one condition. It points into its job.
struct RowData {
  Row row;
  std::vector<Observation> observations;
  std::optional<Index> saved;  ///< Its row in the job's saved coefficients
};

/// Condition by condition, then sensor by sensor. A sensor that has no reading in a condition is left out.
[[nodiscard]] std::vector<RowData> gather_rows(const Job& job);

[[nodiscard]] bool carry_same_weights(const Run& a, const Run& b);
[[nodiscard]] bool weights_differ(const Job& job);

/// "sensor 'inboard'", with the condition if it has one.
[[nodiscard]] std::string describe(const Row& row);

}  // namespace heavyspot::influence
