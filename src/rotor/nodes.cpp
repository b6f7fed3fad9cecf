#include "rotor/nodes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "core/units.h"
#include "rotor/beam_element.h"

namespace heavyspot {
namespace {

constexpr double most_elements = 6000;

std::vector<double> fixed_nodes(const Rotor& rotor, const MeshOptions& options) {
  std::vector<double> places;
  for (const ShaftSection& section : rotor.sections)
    places.insert(places.end(), {section.start, section.end()});
  for (const Disc& disc : rotor.discs) places.push_back(disc.position);
  for (const Support& support : rotor.supports) {
    if (!support.carries) places.push_back(support.position);
  }
  for (const double station : options.stations) {
    require_on_shaft(rotor, station);
    if (!rotor.keeps_mesh) places.push_back(station);
  }
  std::ranges::sort(places);
  const double length = rotor.length();
  const double resolution = rotor.resolution();
  std::vector<double> nodes{0};
  for (const double place : places) {
    if (place > nodes.back() + resolution && place < length - resolution) nodes.push_back(place);
  }
  nodes.push_back(length);
  return nodes;
}

/// A bending wave of wavenumber k, of whose energy a share s is shear, comes out too fast by
/// (k h)⁴/1440 + s (k h)²/24 on elements of length h.
double elements_for_waves(const std::vector<ShaftSection>& layers, const MeshOptions& options) {
  double mass = 0;
  double bending = 0;
  double shear = 0;
  for (const ShaftSection& layer : layers) {
    mass += layer.material.density * layer.area(0.5);
    bending += layer.material.youngs_modulus * layer.second_moment(0.5);
    shear += shear_rigidity(layer);
  }
  const double inertia = mass * square(options.top_frequency);
  const double k2 = inertia / (2 * shear) + std::sqrt(square(inertia / (2 * shear)) + inertia / bending);
  const double shear_share = k2 * bending / (k2 * bending + shear);
  const double kh2 = std::sqrt(square(30 * shear_share) + 1440 * options.tolerance) - 30 * shear_share;
  return layers.front().length * std::sqrt(k2 / kh2);
}

/// An element's shapes are a uniform beam's, so a taper is stiffened by about (ΔI / I)²/12.
double elements_for_taper(const ShaftSection& layer, const MeshOptions& options) {
  const double change = std::abs(layer.second_moment(1) - layer.second_moment(0)) / layer.second_moment(0.5);
  return std::min(change / std::sqrt(120 * options.tolerance), 30.0);
}

double elements_between(const Rotor& rotor, double from, double to, const MeshOptions& options) {
  std::vector<ShaftSection> layers;
  double count = options.least_elements * (to - from) / rotor.length();
  const double middle = (from + to) / 2;
  for (const ShaftSection& section : rotor.sections) {
    if (middle < section.start || middle > section.end()) continue;
    layers.push_back(section.part(from, to));
    count = std::max(count, elements_for_taper(layers.back(), options));
  }
  return std::ceil(std::max(count, elements_for_waves(layers, options)));
}

}  // namespace

std::vector<double> place_nodes(const Rotor& rotor, const MeshOptions& options) {
  std::vector<double> fixed = fixed_nodes(rotor, options);
  if (rotor.keeps_mesh) return fixed;
  std::vector<double> nodes{0};
  for (std::size_t i = 1; i < fixed.size(); ++i) {
    const double count = elements_between(rotor, fixed[i - 1], fixed[i], options);
    if (!(nodes.size() + count < most_elements + i)) {
      throw BadInput(
          code::too_large,
          fmt::format("this shaft needs over {} elements to reach {:.3g} Hz: check the units of its "
                      "sizes, its material and the speed",
                      most_elements, options.top_frequency / two_pi));
    }
    for (int k = 1; k <= count; ++k) nodes.push_back(std::lerp(fixed[i - 1], fixed[i], k / count));
  }
  return nodes;
}

}  // namespace heavyspot
