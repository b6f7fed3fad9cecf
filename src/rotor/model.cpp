#include "rotor/model.h"

namespace heavyspot {
namespace {

Rotor fit_to_analyse(Rotor rotor) {
  check_rotor(rotor);
  require_stiffness(rotor);
  return rotor;
}

/// `direct` in each plane, `across` from y to x, and its negative from x to y.
BandMatrix in_both_planes(const BandMatrix& direct, const BandMatrix& across) {
  BandMatrix both(2 * direct.size(), 2 * direct.reach() + 1);
  for (Index i = 0; i < direct.size(); ++i) {
    for (Index j = direct.first_column(i); j < direct.end_column(i); ++j) {
      both(2 * i, 2 * j) = both(2 * i + 1, 2 * j + 1) = direct(i, j);
      both(2 * i, 2 * j + 1) = across(i, j);
      both(2 * i + 1, 2 * j) = -across(i, j);
    }
  }
  return both;
}

void add_lump(const Shape& shape, const Eigen::Matrix2d& coefficients, BandMatrix& matrix) {
  for (const Shape::Term& row : shape) {
    for (const Shape::Term& column : shape) {
      for (int i = 0; i < 2; ++i) {
        for (int j = 0; j < 2; ++j) {
          matrix(2 * row.freedom + i, 2 * column.freedom + j) +=
              row.weight * column.weight * coefficients(i, j);
        }
      }
    }
  }
}

}  // namespace

RotorModel::RotorModel(Rotor rotor, const MeshOptions& options)
    : rotor_(fit_to_analyse(std::move(rotor))), mesh_(rotor_, options) {
  const auto& shaft = mesh_.shaft();
  const BandMatrix none(mesh_.freedoms(), shaft.mass.reach());
  shaft_at_rest_ = {in_both_planes(shaft.mass, none), in_both_planes(shaft.damping, none),
                    in_both_planes(shaft.stiffness, shaft.twist)};
  shaft_gyroscopic_ = in_both_planes(none, shaft.polar);
}

void RotorModel::assemble(double speed, Equations<BandMatrix>& equations) const {
  equations = shaft_at_rest_;
  equations.damping.entries() += speed * shaft_gyroscopic_.entries();
  for (const auto& [shape, coefficients] : mesh_.lumps(rotor_, speed)) {
    add_lump(shape, coefficients.mass, equations.mass);
    add_lump(shape, coefficients.damping, equations.damping);
    add_lump(shape, coefficients.stiffness, equations.stiffness);
  }
}

}  // namespace heavyspot
