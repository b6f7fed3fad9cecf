#include "rotor/reduction.h"

#include <algorithm>

#include "core/statistics.h"
#include "rotor/eigenproblems.h"
#include "rotor/orbit.h"

namespace heavyspot {
namespace {

Mesh mesh_to_reduce(const Rotor& rotor, const ReductionOptions& options) {
  check_rotor(rotor);
  return {rotor, {.top_frequency = 2 * options.top_speed, .stations = options.stations}};
}

/// One plane of the rotor with every support and pedestal held still.
class PinnedShaft {
 public:
  PinnedShaft(const Rotor& rotor, const Mesh& mesh)
      : stiffness_(mesh.shaft().stiffness), mass_(mesh.shaft().mass) {
    for (const Support& support : rotor.supports) pins_.push_back(mesh.stretch(support).terms[0].freedom);
    std::ranges::sort(pins_);
    pins_.erase(std::unique(pins_.begin(), pins_.end()), pins_.end());
    BandMatrix pinned = stiffness_;
    for (const Index pin : pins_) {
      pinned.entries().col(pin).setZero();
      pinned(pin, pin) = pinned.entries().maxCoeff();
      pin_stiffness_.push_back(pinned(pin, pin));
    }
    solver_.factorise(pinned.entries());
    for (const Disc& disc : rotor.discs) {
      const Index deflection = mesh.freedom_near(disc.position);
      mass_(deflection, deflection) += disc.mass;
      // A gyroscopic moment bends the shaft as an inertia does, so the basis must hold that shape too.
      mass_(deflection + 1, deflection + 1) += disc.diametral_inertia + disc.polar_inertia;
    }
  }

  /// The shape when one pin moves by 1, for each pin.
  [[nodiscard]] Matrix static_shapes() const {
    Matrix shapes = Matrix::Zero(mass_.size(), pins_.size());
    for (Index j = 0; j < shapes.cols(); ++j) {
      shapes(pins_[j], j) = pin_stiffness_[j];
      solver_.solve(shapes.col(j).data());
    }
    return shapes;
  }

  /// At least `least` modes, and all below `cutoff`. Each has unit modal mass.
  [[nodiscard]] Matrix modes(Index least, double cutoff) const {
    const Index all = mass_.size() - std::ssize(pins_);
    for (Index sought = least;; sought *= 2) {
      const auto [squares, shapes] = iterate(std::min(2 * sought + 4, all));
      const Index below = (squares.array() < square(cutoff)).count();
      if (below <= sought || squares.size() == all)
        return shapes.leftCols(std::min(std::max(below, least), all));
    }
  }

  /// Adds to `shapes` the deflection under a force on `loaded`, unless they already hold it.
  void add_deflection(const Shape& loaded, Matrix& shapes) const {
    Vector deflection = Vector::Zero(mass_.size());
    for (const auto& [freedom, weight] : loaded) {
      if (!std::ranges::binary_search(pins_, freedom)) deflection[freedom] = weight;
    }
    if (deflection.norm() < 1e-9) return;
    solver_.solve(deflection.data());
    Matrix more(shapes.rows(), shapes.cols() + 1);
    more << shapes, deflection / mass_norm(deflection);
    if (make_mass_orthonormal(more, shapes.cols()) > 1e-5) shapes = more;
  }

 private:
  [[nodiscard]] double mass_norm(const Vector& shape) const {
    return std::sqrt(shape.dot(Vector(mass_ * shape)));
  }

  /// Subspace iteration, of which the lower half converges.
  [[nodiscard]] EigenPairs<Vector, Matrix> iterate(Index count) const {
    Matrix shapes = arbitrary_columns(mass_.size(), count);
    for (int round = 0; round < 5; ++round) {
      shapes = mass_ * shapes;
      for (const Index pin : pins_) shapes.row(pin).setZero();
      for (Index j = 0; j < count; ++j) {
        solver_.solve(shapes.col(j).data());
        make_mass_orthonormal(shapes, j);
      }
    }
    auto pairs = symmetric_eigenpairs(shapes.transpose() * (stiffness_ * shapes));
    pairs.vectors = shapes * pairs.vectors;
    return pairs;
  }

  /// Returns the size of the part of the column that the earlier ones do not hold.
  double make_mass_orthonormal(Matrix& shapes, Index column) const {
    auto shape = shapes.col(column);
    for (int pass = 0; pass < 2; ++pass) {
      const Vector momentum = mass_ * shape;
      const Vector along = shapes.leftCols(column).transpose() * momentum;
      shape -= shapes.leftCols(column) * along;
    }
    const double left = mass_norm(shape);
    shape /= left;
    return left;
  }

  const BandMatrix& stiffness_;
  BandMatrix mass_;
  std::vector<Index> pins_;
  std::vector<double> pin_stiffness_;
  BandSolver<double> solver_;
};

}  // namespace

void add_in_both_planes(const Matrix& planar, const Eigen::Matrix2d& coefficients, Matrix& whole) {
  if (coefficients.isZero(0)) return;
  for (Index j = 0; j < planar.cols(); ++j) {
    for (Index i = 0; i < planar.rows(); ++i) whole.block<2, 2>(2 * i, 2 * j) += planar(i, j) * coefficients;
  }
}

ReducedRotor::ReducedRotor(const Rotor& rotor, const ReductionOptions& options)
    : mesh_(mesh_to_reduce(rotor, options)) {
  const PinnedShaft pinned(rotor, mesh_);
  const Matrix statics = pinned.static_shapes();
  Matrix modes = pinned.modes(std::ssize(rotor.discs) + 2, options.cutoff * options.top_speed);
  for (const double station : options.stations) pinned.add_deflection(mesh_.deflection(station), modes);
  basis_.resize(mesh_.freedoms(), statics.cols() + modes.cols());
  basis_ << statics, modes;
  const auto reduce = [&](const BandMatrix& full) -> Matrix { return basis_.transpose() * (full * basis_); };
  const auto& full = mesh_.shaft();
  shaft_ = {reduce(full.mass), reduce(full.polar), reduce(full.damping), reduce(full.stiffness),
            reduce(full.twist)};
}

Vector ReducedRotor::project(const Shape& shape) const {
  Vector weights = Vector::Zero(basis_.cols());
  for (const auto& [freedom, weight] : shape) weights += weight * basis_.row(freedom).transpose();
  return weights;
}

Equations<Matrix> ReducedRotor::equations(const Rotor& rotor, double speed, double shaft_stiffness) const {
  const Matrix zero = Matrix::Zero(size(), size());
  Equations<Matrix> whole{zero, zero, zero};
  const auto add = [&](const Matrix& planar, const Coefficients& coefficients) {
    add_in_both_planes(planar, coefficients.mass, whole.mass);
    add_in_both_planes(planar, coefficients.damping, whole.damping);
    add_in_both_planes(planar, coefficients.stiffness, whole.stiffness);
  };
  const Eigen::Matrix2d across{{0, 1}, {-1, 0}};
  add(shaft_.mass, isotropic(0, 0, 1));
  add(shaft_.damping, isotropic(0, 1));
  add(shaft_.stiffness, isotropic(shaft_stiffness, 0));
  add(shaft_.polar, {.damping = speed * across});
  add(shaft_.twist, {.stiffness = across});
  for (const auto& [shape, coefficients] : mesh_.lumps(rotor, speed)) {
    const Vector weights = project(shape);
    add(weights * weights.transpose(), coefficients);
  }
  return whole;
}

ComplexVector ReducedRotor::unbalance_load(double position) const {
  return (forward_circle(1) * project(mesh_.deflection(position)).transpose()).reshaped();
}

ComplexVector ReducedRotor::reading(const Pickup& pickup, const Rotor& rotor, double speed) const {
  ComplexMatrix weights = ComplexMatrix::Zero(2, basis_.cols());
  for (const Tap& tap : taps_of(pickup, rotor, mesh_, speed)) {
    weights += tap.at(speed) * project(tap.shape).transpose();
  }
  return weights.reshaped();
}

}  // namespace heavyspot
