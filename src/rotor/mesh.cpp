#include "rotor/mesh.h"

#include <algorithm>

namespace heavyspot {

Mesh::Mesh(const Rotor& rotor, const MeshOptions& options) : nodes_(place_nodes(rotor, options)) {
  number_freedoms(rotor);
  assemble_shaft(rotor);
}

std::size_t Mesh::node_near(double position) const {
  const std::size_t right = std::lower_bound(nodes_.begin() + 1, nodes_.end() - 1, position) - nodes_.begin();
  return position - nodes_[right - 1] < nodes_[right] - position ? right - 1 : right;
}

std::vector<std::vector<std::size_t>> Mesh::neighbours(const Rotor& rotor) const {
  std::vector<std::vector<std::size_t>> joined(nodes_.size() + rotor.pedestals.size());
  const auto join = [&](std::size_t a, std::size_t b) {
    joined[a].push_back(b);
    joined[b].push_back(a);
  };
  for (const Support& support : rotor.supports) {
    if (!support.on) continue;
    join(support.carries ? nodes_.size() + *support.carries : node_near(support.position),
         nodes_.size() + *support.on);
  }
  for (std::size_t node = 1; node < nodes_.size(); ++node) join(node - 1, node);
  return joined;
}

// Breadth first from the left end (Cuthill and McKee), so that even a base shared by distant bearings leaves
// the band narrow.
void Mesh::number_freedoms(const Rotor& rotor) {
  const auto joined = neighbours(rotor);
  const auto freedoms_of = [&](std::size_t point) { return point < nodes_.size() ? 2 : 1; };
  first_freedom_.assign(joined.size(), -1);
  first_freedom_[0] = 0;
  Index count = freedoms_of(0);
  Index reach = 0;
  std::vector<std::size_t> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::size_t point = queue[next];
    for (const std::size_t other : joined[point]) {
      if (first_freedom_[other] < 0) {
        first_freedom_[other] = count;
        count += freedoms_of(other);
        queue.push_back(other);
      }
      reach = std::max(reach, first_freedom_[other] + freedoms_of(other) - 1 - first_freedom_[point]);
    }
  }
  const BandMatrix zero(count, reach);
  shaft_ = {zero, zero, zero, zero, zero};
}

std::array<Index, 4> Mesh::element_freedoms(std::size_t element) const {
  const Index left = node_freedom(element);
  const Index right = node_freedom(element + 1);
  return {left, left + 1, right, right + 1};
}

void Mesh::assemble_shaft(const Rotor& rotor) {
  shear_ratios_.resize(nodes_.size() - 1);
  std::vector<double> stiffest(shear_ratios_.size());
  for (const ShaftSection& section : rotor.sections) {
    for (std::size_t element = node_near(section.start); element < node_near(section.end()); ++element) {
      const ShaftSection layer = section.part(nodes_[element], nodes_[element + 1]);
      const auto beam = beam_element(layer);
      const auto freedoms = element_freedoms(element);
      const auto add = [&](BandMatrix& whole, const Eigen::Matrix4d& part) {
        for (int i = 0; i < 4; ++i) {
          for (int j = 0; j < 4; ++j) whole(freedoms[i], freedoms[j]) += part(i, j);
        }
      };
      add(shaft_.mass, beam.mass);
      add(shaft_.polar, beam.polar);
      add(shaft_.damping, beam.damping);
      add(shaft_.stiffness, beam.stiffness);
      add(shaft_.twist, beam.twist);
      if (beam.stiffness(1, 1) <= stiffest[element]) continue;
      stiffest[element] = beam.stiffness(1, 1);
      shear_ratios_[element] = shear_ratio(layer);
    }
  }
}

Shape Mesh::deflection(double position) const {
  const std::size_t element =
      std::upper_bound(nodes_.begin() + 1, nodes_.end() - 1, position) - nodes_.begin() - 1;
  const double length = nodes_[element + 1] - nodes_[element];
  const Eigen::Vector4d weights =
      deflection_shapes(length, shear_ratios_[element], (position - nodes_[element]) / length);
  Shape shape;
  for (const Index freedom : element_freedoms(element)) {
    shape.terms[shape.count] = {freedom, weights[shape.count]};
    ++shape.count;
  }
  return shape;
}

Shape Mesh::stretch(const Support& support) const {
  Shape shape =
      Shape::of(support.carries ? pedestal_freedom(*support.carries) : freedom_near(support.position));
  if (support.on) shape.terms[shape.count++] = {pedestal_freedom(*support.on), -1};
  return shape;
}

std::vector<Lump> Mesh::lumps(const Rotor& rotor, double speed) const {
  std::vector<Lump> all;
  all.reserve(2 * rotor.discs.size() + 2 * rotor.supports.size() + rotor.pedestals.size());
  for (const Disc& disc : rotor.discs) {
    const Index deflection = freedom_near(disc.position);
    Coefficients tilt = isotropic(0, disc.mass_damping * disc.diametral_inertia, disc.diametral_inertia);
    tilt.damping += speed * disc.polar_inertia * Eigen::Matrix2d{{0, 1}, {-1, 0}};
    all.push_back({Shape::of(deflection), isotropic(0, disc.mass_damping * disc.mass, disc.mass)});
    all.push_back({Shape::of(deflection + 1), tilt});
  }
  for (std::size_t i = 0; i < rotor.pedestals.size(); ++i) {
    const Eigen::Matrix2d mass = rotor.pedestals[i].mass.asDiagonal();
    all.push_back(
        {Shape::of(pedestal_freedom(i)), {.damping = rotor.pedestals[i].mass_damping * mass, .mass = mass}});
  }
  for (const Support& support : rotor.supports) {
    all.push_back({stretch(support), support.coefficients.at(speed)});
    if (support.housing_mass == 0) continue;
    all.push_back({Shape::of(freedom_near(support.position)), isotropic(0, 0, support.housing_mass)});
  }
  return all;
}

}  // namespace heavyspot
