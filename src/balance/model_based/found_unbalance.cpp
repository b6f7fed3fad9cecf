#include "balance/model_based/found_unbalance.h"

#include <cmath>

#include "rotor/rotor.h"

namespace heavyspot::model_based {

FoundUnbalance unbalance_at(const Job& job, double position, Phasor amount) {
  const Rotor& rotor = *job.rotor;
  FoundUnbalance found{"", {position}, amount, {mass_properties(rotor).mass}};
  for (const Disc& disc : rotor.discs) {
    if (std::abs(disc.position - position) > rotor.resolution() || disc.mass == 0) continue;
    found.name = disc.name;
    found.mass = {disc.mass};
  }
  for (const Plane& plane : job.planes) {
    if (plane.position->si == position) found.name = "plane " + plane.name;
  }
  return found;
}

}  // namespace heavyspot::model_based
