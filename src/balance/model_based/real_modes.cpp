#include "balance/model_based/real_modes.h"

#include <fmt/core.h>

#include "balance/solve/span.h"
#include "core/statistics.h"
#include "rotor/eigenproblems.h"
#include "rotor/reduction.h"

namespace heavyspot::model_based {
namespace {

constexpr Code mode_left_out{"mode-left-out"};

/// Between one plane's coordinates: the mean of the xx and yy terms, or the xy term.
Matrix planar_part(const Matrix& whole, bool across = false) {
  return Matrix::NullaryExpr(whole.rows() / 2, whole.cols() / 2, [&](Index i, Index j) {
    return across ? whole(2 * i, 2 * j + 1) : whole.block<2, 2>(2 * i, 2 * j).trace() / 2;
  });
}

/// In forward whirl at the running speed, K φ = Ω² (M − G) φ.
RealModes modes_of_model(const Setup& setup, Rotor rotor, double reach) {
  for (Support& support : rotor.supports) {
    if (!support.stiffness_given)
      support.coefficients = isotropic(1e3 * mass_properties(rotor).mass * square(reach), 0);
  }
  const ReducedRotor reduced(rotor, {.top_speed = reach});
  const double speed = reach / 2;
  const Equations<Matrix> whole = reduced.equations(rotor, speed);
  for (Support& support : rotor.supports) support.coefficients = {};
  const Matrix inertia = planar_part(whole.mass) - planar_part(reduced.equations(rotor, 1).damping, true);
  const auto [stiffnesses, axes] = symmetric_eigenpairs(planar_part(whole.stiffness));
  if (stiffnesses(0) <= 0)
    throw BadInput(code::bad_rotor,
                   "the bearings do not hold the rotor: check their stiffness and positions");
  const Matrix to_unit = axes * stiffnesses.cwiseSqrt().cwiseInverse().asDiagonal();
  const auto [inverse_squares, mixes] = symmetric_eigenpairs(to_unit.transpose() * inertia * to_unit);
  const Index count = (inverse_squares.array() > 1 / square(100 * reach)).count();

  RealModes modes{inverse_squares.tail(count).reverse().cwiseSqrt().cwiseInverse()};
  const Matrix shapes = to_unit * mixes.rightCols(count).rowwise().reverse() * modes.speeds.asDiagonal();
  modes.damping_ratios =
      (shapes.transpose() * planar_part(whole.damping) * shapes).diagonal().cwiseQuotient(2 * modes.speeds);
  const auto shapes_at = [&](double position, Target target) -> Vector {
    const Vector reading = reduced.reading({position, 0, Dimension::length, target}, rotor, 0).real();
    return shapes.transpose() * Vector(reading.reshaped(2, shapes.rows()).row(0));
  };
  modes.at_sensors.resize(std::ssize(setup.pickups), count);
  for (Index s = 0; s < modes.at_sensors.rows(); ++s)
    modes.at_sensors.row(s) = shapes_at(setup.pickups[s].position, setup.pickups[s].target);
  modes.at_planes.resize(std::ssize(setup.planes), count);
  for (Index p = 0; p < modes.at_planes.rows(); ++p)
    modes.at_planes.row(p) = shapes_at(setup.planes[p].position, Target::shaft);
  return modes;
}

/// Soft bearings may put a mode far below the model's, but nothing puts it far above.
void require_same_rank(const TypedMode& typed, Index rank, const Vector& speeds) {
  if (rank + 1 == speeds.size() || square(typed.speed.si) < speeds(rank) * speeds(rank + 1) ||
      typed.speed.si < 1.5 * speeds(rank))
    return;
  throw BadInput(
      code::bad_value,
      fmt::format("the [[mode]] at {:.0f} rpm would take the shape of the rotor's mode {}, which is "
                  "near {:.0f} rpm: list every mode from the first, or give its shape",
                  rpm(typed.speed), rank + 1, rpm({speeds(rank)})));
}

}  // namespace

RealModes real_modes(const Job& job, const Setup& setup, const Rotor& rotor, double reach) {
  const RealModes all = modes_of_model(setup, rotor, reach);
  const std::vector<TypedMode>& typed = job.modes.typed;
  const Index count = typed.empty()
                          ? job.modes.count.value_or(std::max<Index>((all.speeds.array() < reach).count(), 1))
                          : typed.size();
  if (count > all.speeds.size()) {
    throw BadInput(code::bad_value,
                   fmt::format("the job asks for {} modes, but the rotor has {} anywhere near these speeds",
                               count, all.speeds.size()));
  }
  RealModes modes{all.speeds.head(count), all.damping_ratios.head(count), all.at_sensors.leftCols(count),
                  all.at_planes.leftCols(count)};
  for (Index r = 0; r < std::ssize(typed); ++r) {
    if (typed[r].at_planes.empty()) require_same_rank(typed[r], r, all.speeds);
    modes.speeds(r) = typed[r].speed.si;
    modes.damping_ratios(r) = typed[r].damping_ratio;
    if (typed[r].at_planes.empty()) continue;
    modes.at_sensors.col(r) = Vector::Map(typed[r].at_sensors.data(), modes.at_sensors.rows());
    modes.at_planes.col(r) = Vector::Map(typed[r].at_planes.data(), modes.at_planes.rows());
  }
  if (count < all.speeds.size() && all.speeds(count) < reach) {
    modes.warnings.push_back(
        {mode_left_out,
         fmt::format("the rotor's mode near {:.0f} rpm is left out, so the weights may raise the "
                     "vibration there: stay well below it, or balance {} modes",
                     rpm({all.speeds(count)}), count + 1)});
  }
  return modes;
}

Matrix pseudo_inverse(const Matrix& matrix) {
  Matrix inverse(matrix.cols(), matrix.rows());
  for (Index j = 0; j < matrix.rows(); ++j)
    inverse.col(j) = least_squares({matrix.cast<Phasor>(), -ComplexVector::Unit(matrix.rows(), j)}).x.real();
  return inverse;
}

}  // namespace heavyspot::model_based
