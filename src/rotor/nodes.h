#pragma once

#include <vector>

#include "rotor/rotor.h"

namespace heavyspot {

struct MeshOptions {
  /// Natural frequencies up to this (rad/s) are converged to `tolerance`.
  double top_frequency = 0;
  double tolerance = 2e-5;
  int least_elements = 8;
  /// Where forces act between the discs and supports. Each gets a node, unless the rotor keeps its mesh.
  std::vector<double> stations;
};

/// The positions of the nodes, from left to right: at every section's end, disc and support, and between.
[[nodiscard]] std::vector<double> place_nodes(const Rotor& rotor, const MeshOptions& options);

}  // namespace heavyspot
