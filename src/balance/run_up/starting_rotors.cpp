#include "balance/run_up/starting_rotors.h"

#include <algorithm>

#include "core/statistics.h"

namespace heavyspot::run_up {
namespace {

constexpr double pedestal_mass_share = 0.1;

template <class Change>
CoefficientTable changed(const CoefficientTable& table, const Change& change) {
  std::vector<Coefficients> rows = table.rows();
  std::ranges::for_each(rows, change);
  return table.speeds().empty() ? CoefficientTable(rows[0])
                                : CoefficientTable(table.speeds(), rows, table.interpolation());
}

}  // namespace

Rotor with_guesses(Rotor rotor, double top_speed) {
  // This would put a rigid rotor's critical at the top speed.
  const double usual = mass_properties(rotor).mass * square(top_speed) / bearing_positions(rotor).size();
  for (Support& support : rotor.supports) {
    if (support.kind == Support::Kind::seal) continue;
    if (support.coefficients.at(top_speed).damping.isZero(0)) support.damping_given = false;
    support.coefficients = changed(support.coefficients, [&](Coefficients& row) {
      if (!support.stiffness_given) row.stiffness = usual * Eigen::Matrix2d::Identity();
      const double stiffness = std::min(row.stiffness.trace() / 2, 30 * usual);
      if (!support.damping_given) row.damping = 0.1 * stiffness / top_speed * Eigen::Matrix2d::Identity();
    });
  }
  return rotor;
}

std::optional<Rotor> with_pedestals(Rotor start, const std::vector<Pickup>& pickups) {
  if (std::ranges::any_of(pickups, [](const Pickup& pickup) { return pickup.target != Target::shaft; }))
    return std::nullopt;
  const double mass = pedestal_mass_share * mass_properties(start).mass;
  const std::size_t supports = start.supports.size();
  for (std::size_t i = 0; i < supports; ++i) {
    Support& bearing = start.supports[i];
    if (bearing.carries || bearing.on || bearing.kind == Support::Kind::seal) continue;
    // Two equal springs in series are as stiff as the bearing was.
    bearing.coefficients = changed(bearing.coefficients, [](Coefficients& row) {
      row.stiffness *= 2;
      row.damping *= 2;
    });
    bearing.on = start.pedestals.size();
    bearing.stiffness_given = bearing.damping_given = false;
    const Coefficients middle = bearing.coefficients.rows()[bearing.coefficients.rows().size() / 2];
    start.pedestals.push_back({bearing.name + " pedestal", {mass, mass}});
    start.supports.push_back(
        {.name = start.pedestals.back().name,
         .carries = bearing.on,
         .coefficients = isotropic(middle.stiffness.trace() / 2, middle.damping.trace() / 8),
         .stiffness_given = false,
         .damping_given = false});
  }
  return start.supports.size() > supports ? std::optional(std::move(start)) : std::nullopt;
}

}  // namespace heavyspot::run_up
