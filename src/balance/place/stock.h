#pragma once

#include <vector>

#include "balance/place/slot.h"

namespace heavyspot {

struct StockRules {
  std::vector<double> sizes;  ///< Heaviest first
  int most_pieces = 0;
  double most_mass = unlimited;
  double tolerance = 0;  ///< As a mass
};

struct StockChoices {
  /// Closest first, and never none: some ways with the fewest pieces that come within the tolerance, or if no
  /// way does, the closest ways.
  std::vector<Pieces> ways;
  bool is_proven = true;  ///< False if the search was cut short where something better may have been
};

/// An exact search, cut short after a fixed amount of work so that the answer is the same on every machine.
[[nodiscard]] StockChoices search_stock(Phasor target, const std::vector<Slot>& slots,
                                        const StockRules& rules);

/// For pieces that can sit at any angle, as in a groove: one piece, or some in line and two swung apart.
[[nodiscard]] Pieces swing_stock(Phasor target, const StockRules& rules);

}  // namespace heavyspot
