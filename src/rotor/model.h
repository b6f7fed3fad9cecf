#pragma once

#include "rotor/mesh.h"

namespace heavyspot {

/// mass q″ + damping q′ + stiffness q = force, at one speed. `damping` holds the gyroscopic terms too.
/// Freedom f of the mesh is entry 2f of q in x, and entry 2f + 1 in y.
template <class Square>
struct Equations {
  Square mass;
  Square damping;
  Square stiffness;
};

/// The (x, y) of a motion, from all of q.
template <class Column>
[[nodiscard]] auto motion_of(const Shape& shape, const Column& q) {
  Eigen::Vector2<typename Column::Scalar> motion(0, 0);
  for (const auto& [freedom, weight] : shape) motion += weight * q.template segment<2>(2 * freedom);
  return motion;
}

/// Adds the force (x, y), acting on a motion, to all of the force vector.
template <class Column>
void add_force(const Shape& shape, const Eigen::Vector2<typename Column::Scalar>& force, Column& all) {
  for (const auto& [freedom, weight] : shape) all.template segment<2>(2 * freedom) += weight * force;
}

/// A rotor's equations of motion. It never changes, so threads may share it.
class RotorModel {
 public:
  /// Throws BadInput if the rotor is impossible or a support has no stiffness.
  RotorModel(Rotor rotor, const MeshOptions& options);

  [[nodiscard]] const Rotor& rotor() const { return rotor_; }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] Index size() const { return 2 * mesh_.freedoms(); }

  /// Fills `equations`, reusing their storage.
  void assemble(double speed, Equations<BandMatrix>& equations) const;

 private:
  Rotor rotor_;
  Mesh mesh_;
  Equations<BandMatrix> shaft_at_rest_;
  BandMatrix shaft_gyroscopic_;
};

}  // namespace heavyspot
