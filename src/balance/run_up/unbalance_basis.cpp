#include "balance/run_up/unbalance_basis.h"

#include <algorithm>
#include <cmath>

#include "rotor/eigenproblems.h"

namespace heavyspot::run_up {
namespace {

constexpr int shaft_stations = 6;
constexpr double shaft_share = 0.1;
constexpr double skew_share = 0.05;

}  // namespace

UnbalanceBasis::UnbalanceBasis(const AdjustableRotor& rotor,
                               const std::vector<model_based::ModelPlane>& planes) {
  const Rotor& start = rotor.start();
  for (const auto& plane : planes) positions.push_back(plane.position);
  for (const Disc& disc : start.discs) {
    const auto is_there = [&](double position) {
      return std::abs(position - disc.position) <= start.resolution();
    };
    if (std::ranges::none_of(positions, is_there)) positions.push_back(disc.position);
  }
  const Index main = std::ssize(positions);
  Matrix stations(rotor.deflection_at(0).size(), main + shaft_stations + std::ssize(start.discs));
  Index next = 0;
  for (const double position : positions) stations.col(next++) = rotor.deflection_at(position);
  // A shaft that is much of the rotor holds as much of its unbalance.
  const MassProperties masses = mass_properties(start);
  const double along_shaft = std::max(shaft_share, 0.5 * std::pow(masses.shaft_mass / masses.mass, 2));
  for (int n = 0; n < shaft_stations; ++n)
    stations.col(next++) = along_shaft * rotor.deflection_at((n + 0.5) / shaft_stations * start.length());
  for (const Disc& disc : start.discs) {
    const double gyration = disc.mass > 0 ? std::sqrt(disc.diametral_inertia / disc.mass) : 0;
    stations.col(next++) = skew_share * gyration * rotor.tilt_of(disc);
  }

  const auto [powers, mixes] = symmetric_eigenpairs(stations.transpose() * stations);
  const Index count = (powers.array() > 1e-12 * powers.maxCoeff()).count();
  patterns = stations * mixes.rightCols(count);
  at_positions = mixes.topRightCorner(main, count);
  of_weights.resize(count, std::ssize(planes));
  for (Index p = 0; p < of_weights.cols(); ++p)
    of_weights.col(p) = planes[p].unbalance_per_kg * at_positions.row(p).transpose();
}

}  // namespace heavyspot::run_up
