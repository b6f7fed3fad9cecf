#include "rotor/rotor.h"

#include <algorithm>

#include "core/statistics.h"
#include "core/units.h"
#include "rotor/quadrature.h"

namespace heavyspot {

double ShaftSection::area(double share) const {
  return pi / 4 * (square(diameter.at(share)) - square(bore.at(share)));
}

double ShaftSection::second_moment(double share) const {
  return area(share) * (square(diameter.at(share)) + square(bore.at(share))) / 16;
}

ShaftSection ShaftSection::part(double from, double to) const {
  const auto cut = [&](const Taper& whole) {
    return Taper{whole.at((from - start) / length), whole.at((to - start) / length)};
  };
  ShaftSection piece = *this;
  piece.start = from;
  piece.length = to - from;
  piece.diameter = cut(diameter);
  piece.bore = cut(bore);
  return piece;
}

double Rotor::length() const {
  double end = 0;
  for (const ShaftSection& section : sections) end = std::max(end, section.end());
  return end;
}

MassProperties mass_properties(const Rotor& rotor) {
  MassProperties whole;
  double moment = 0;
  const auto add = [&](double position, double mass, double polar, double diametral) {
    whole.mass += mass;
    moment += mass * position;
    whole.polar_inertia += polar;
    whole.diametral_inertia += diametral + mass * square(position);
  };
  for (const ShaftSection& section : rotor.sections) {
    for (const auto& [at, weight] : gauss_points) {
      const double slice = section.material.density * section.length * weight;
      const double diametral = slice * section.second_moment(at);
      add(section.start + at * section.length, slice * section.area(at), 2 * diametral, diametral);
    }
  }
  whole.shaft_mass = whole.mass;
  for (const Disc& disc : rotor.discs) {
    add(disc.position, disc.mass, disc.polar_inertia, disc.diametral_inertia);
  }
  whole.centre = moment / whole.mass;
  whole.diametral_inertia -= moment * whole.centre;
  return whole;
}

double outer_diameter(const Rotor& rotor, double position) {
  double widest = 0;
  for (const ShaftSection& section : rotor.sections) {
    const double share = (position - section.start) / section.length;
    if (share > -1e-9 && share < 1 + 1e-9) widest = std::max(widest, section.diameter.at(share));
  }
  return widest;
}

std::vector<double> bearing_positions(const Rotor& rotor) {
  std::vector<double> positions;
  for (const Support& support : rotor.supports) {
    if (!support.carries && support.kind == Support::Kind::bearing) positions.push_back(support.position);
  }
  std::ranges::sort(positions);
  return positions;
}

std::size_t mount_of(const Rotor& rotor, std::size_t pedestal) {
  return std::ranges::find(rotor.supports, pedestal, &Support::carries) - rotor.supports.begin();
}

}  // namespace heavyspot
