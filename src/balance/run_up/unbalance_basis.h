#pragma once

#include <vector>

#include "balance/model_based/setup.h"
#include "balance/run_up/adjustable_rotor.h"

namespace heavyspot::run_up {

/// Where unbalance may lie: at every plane and disc, and less of it along the shaft and as a skew of each
/// disc. A bow needs nothing more, since it acts as an unbalance of mass × bow and shows at the probes as
/// runout. The stations outnumber the model's coordinates, so a few patterns of them do all that they can.
class UnbalanceBasis {
 public:
  UnbalanceBasis(const AdjustableRotor& rotor, const std::vector<model_based::ModelPlane>& planes);

  /// The load of each pattern on the coordinates of one plane. Their amounts, in kg m, are independent and
  /// equally likely.
  Matrix patterns;
  /// Of the planes, and then of the discs that are not planes.
  std::vector<double> positions;
  /// The unbalance at each of those, for a unit of each pattern.
  Matrix at_positions;
  /// The amounts of the patterns that make 1 kg in each plane.
  ComplexMatrix of_weights;
};

}  // namespace heavyspot::run_up
