#pragma once

#include <vector>

#include "rotor/model.h"
#include "rotor/pickup.h"

namespace heavyspot {

struct ReductionOptions {
  double top_speed = 0;
  /// The shaft's modes with every support pinned are kept up to this multiple of the top speed, and always
  /// two more than there are discs.
  double cutoff = 4;
  /// Where the response to a force must be most accurate, such as the planes. Each adds a coordinate: the
  /// static deflection under a force there.
  std::vector<double> stations;
};

/// A rotor in a few coordinates (Craig and Bampton): a static shape for each support and pedestal, and the
/// lowest pinned modes. The basis does not depend on the supports, so they stay parameters: any coefficients
/// can be put in, also where the rotor gives none. It never changes, so threads may share it.
///
/// One basis serves both planes. Coordinate c is entry 2c of q in x, and entry 2c + 1 in y.
class ReducedRotor {
 public:
  ReducedRotor(const Rotor& rotor, const ReductionOptions& options);

  /// Of q: twice the number of coordinates.
  [[nodiscard]] Index size() const { return 2 * basis_.cols(); }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }

  /// The equations of `rotor`, which may differ from the reduced one in any support's coefficients and any
  /// disc's, housing's or pedestal's mass and inertia. They are linear in each of those.
  [[nodiscard]] Equations<Matrix> equations(const Rotor& rotor, double speed,
                                            double shaft_stiffness = 1) const;

  /// The force of 1 kg m at angle 0 is Re(load (Ω² − iα) e^{iθ}).
  [[nodiscard]] ComplexVector unbalance_load(double position) const;

  /// The weights whose plain (not conjugated) product with Q is the pickup's steady 1X reading.
  [[nodiscard]] ComplexVector reading(const Pickup& pickup, const Rotor& rotor, double speed) const;

  /// For a fit that needs the equations term by term: the shaft's matrices in one plane, and a motion of the
  /// mesh as a weight for each coordinate. A lump with coefficients C on a motion b adds (b bᵀ) ⊗ C.
  [[nodiscard]] const ShaftMatrices<Matrix>& shaft() const { return shaft_; }
  [[nodiscard]] Vector project(const Shape& shape) const;

 private:
  Mesh mesh_;
  Matrix basis_;  ///< A row for each freedom of the mesh
  ShaftMatrices<Matrix> shaft_;
};

/// whole += planar ⊗ coefficients
void add_in_both_planes(const Matrix& planar, const Eigen::Matrix2d& coefficients, Matrix& whole);

}  // namespace heavyspot
