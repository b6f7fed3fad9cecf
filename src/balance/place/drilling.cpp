#include "balance/place/drilling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot {
namespace {

double point_length(const Drill& drill) { return drill.diameter.si / 2 / std::tan(drill.point_angle / 2); }
double mass_per_length(const Drill& drill) { return drill.density * pi * square(drill.diameter.si / 2); }

/// A cylinder and then a cone.
Cut cut_to(const Drill& drill, double radius, double depth) {
  const double cone = std::min(depth, point_length(drill));
  const double cylinder = depth - cone;
  const double cylinder_mass = mass_per_length(drill) * cylinder;
  const double cone_mass = mass_per_length(drill) * square(cone / point_length(drill)) * cone / 3;
  const double moment = cylinder_mass * cylinder / 2 + cone_mass * (cylinder + cone / 4);
  const double mass = cylinder_mass + cone_mass;
  return {depth, mass, drill.is_radial ? mass - moment / radius : mass};
}

}  // namespace

Cut cut_for(const Drill& drill, double radius, double Cut::*measure, double amount) {
  double shallow = 0;
  double deep = drill.is_radial ? radius : amount / mass_per_length(drill) + point_length(drill);
  if (drill.max_depth) deep = std::min(deep, drill.max_depth->si);
  if (deep == unlimited) return {unlimited, unlimited, unlimited};
  for (int count = 0; count < 60; ++count) {
    const double middle = (shallow + deep) / 2;
    (cut_to(drill, radius, middle).*measure < amount ? shallow : deep) = middle;
  }
  return cut_to(drill, radius, shallow);
}

void require_drillable(const Plane& plane, const Pieces& pieces) {
  if (!plane.drill || plane.drill->max_depth) return;
  const double usual = std::min(5 * plane.drill->diameter.si,
                                plane.drill->is_radial ? plane.radius.value().si / 3 : unlimited);
  for (const Piece& piece : pieces) {
    if (piece.depth.value_or(Length()).si <= usual) continue;
    throw BadInput(code::missing_key,
                   fmt::format("plane {} needs a hole {:.0f} mm deep: give its drill the max_depth that the "
                               "metal allows, and the cut is spread over more holes",
                               in_quotes(plane.name), 1e3 * piece.depth->si));
  }
}

}  // namespace heavyspot
