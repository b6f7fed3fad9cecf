#include "balance/sensitivity.h"

#include <cmath>
#include <map>

namespace heavyspot {

std::string label_of(const Row& row) {
  return row.condition.empty() ? row.name : row.name + ", " + row.condition;
}

Vector row_weights(const Sensitivity& machine) {
  struct Sums {
    double as_found = 0;
    double influence = 0;
    double peak = 0;
    int rows = 0;
  };
  std::map<Dimension, Sums> sums;
  const auto count = static_cast<Index>(machine.rows.size());
  for (Index i = 0; i < count; ++i) {
    if (machine.rows[i].importance == 0) continue;
    Sums& group = sums[machine.rows[i].scale.unit.dimension];
    // A sensor that happens to be quiet as found is sized by what the trials did to it.
    group.as_found += std::max(std::norm(machine.as_found(i)), std::norm(machine.rows[i].largest_reading));
    group.influence += machine.influence.row(i).squaredNorm();
    group.peak = std::max(group.peak, std::norm(machine.as_found(i)));
    ++group.rows;
  }
  Vector weights = Vector::Zero(count);
  for (Index i = 0; i < count; ++i) {
    const Sums& group = sums[machine.rows[i].scale.unit.dimension];
    // Rows that read nothing as found are sized by what one gram does to them.
    const double found = machine.is_modelled ? group.peak * group.rows : group.as_found;
    const double power = found > 0 ? found : group.influence * 1e-6;
    if (power > 0) weights(i) = machine.rows[i].importance / std::sqrt(power / group.rows);
  }
  return weights;
}

}  // namespace heavyspot
