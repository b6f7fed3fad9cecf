#include "balance/plane.h"

#include <cmath>

namespace heavyspot {

Phasor total_weight(const Pieces& pieces) {
  Phasor sum;
  for (const Piece& piece : pieces) sum += piece.weight();
  return sum;
}

double total_mass(const Pieces& pieces) {
  double sum = 0;
  for (const Piece& piece : pieces) sum += std::abs(piece.mass);
  return sum;
}

}  // namespace heavyspot
