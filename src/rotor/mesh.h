#pragma once

#include <array>
#include <vector>

#include "rotor/band.h"
#include "rotor/beam_element.h"
#include "rotor/nodes.h"

namespace heavyspot {

/// A motion that is a weighted sum of a few of one plane's freedoms. A force there loads them likewise.
struct Shape {
  struct Term {
    Index freedom = 0;
    double weight = 0;
  };
  std::array<Term, 4> terms;
  std::size_t count = 0;

  [[nodiscard]] static Shape of(Index freedom) { return {{Term{freedom, 1}}, 1}; }
  [[nodiscard]] const Term* begin() const { return terms.data(); }
  [[nodiscard]] const Term* end() const { return terms.data() + count; }
};

/// Coefficients that act on one motion: a disc's mass, a disc's tilt, a pedestal or a support.
struct Lump {
  Shape shape;
  Coefficients coefficients;
};

/// The shaft in finite elements, and the freedoms of one plane: a deflection and a tilt for each node and a
/// deflection for each pedestal, numbered to keep the matrices narrow.
class Mesh {
 public:
  Mesh(const Rotor& rotor, const MeshOptions& options);

  [[nodiscard]] Index freedoms() const { return shaft_.mass.size(); }
  [[nodiscard]] const std::vector<double>& nodes() const { return nodes_; }
  [[nodiscard]] const ShaftMatrices<BandMatrix>& shaft() const { return shaft_; }

  /// A node's deflection. Its tilt is the next freedom.
  [[nodiscard]] Index node_freedom(std::size_t node) const { return first_freedom_[node]; }
  [[nodiscard]] Index pedestal_freedom(std::size_t pedestal) const {
    return first_freedom_[nodes_.size() + pedestal];
  }
  /// The deflection of the node nearest to `position`.
  [[nodiscard]] Index freedom_near(double position) const { return node_freedom(node_near(position)); }

  /// The shaft's deflection anywhere, by the shape functions.
  [[nodiscard]] Shape deflection(double position) const;
  /// The motion of what a support carries, less that of what it stands on.
  [[nodiscard]] Shape stretch(const Support& support) const;

  /// All of `rotor` but its shaft, at a speed. It may differ from the meshed rotor in any mass, inertia or
  /// coefficient.
  [[nodiscard]] std::vector<Lump> lumps(const Rotor& rotor, double speed) const;

 private:
  [[nodiscard]] std::size_t node_near(double position) const;
  [[nodiscard]] std::vector<std::vector<std::size_t>> neighbours(const Rotor& rotor) const;
  void number_freedoms(const Rotor& rotor);
  void assemble_shaft(const Rotor& rotor);
  [[nodiscard]] std::array<Index, 4> element_freedoms(std::size_t element) const;

  std::vector<double> nodes_;
  std::vector<Index> first_freedom_;  ///< Of each node, then of each pedestal
  std::vector<double> shear_ratios_;  ///< Of each element's stiffest layer
  ShaftMatrices<BandMatrix> shaft_;
};

}  // namespace heavyspot
