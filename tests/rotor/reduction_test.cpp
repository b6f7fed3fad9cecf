#include "rotor/reduction.h"

#include <gtest/gtest.h>

#include "rotor/response.h"
#include "support/rotors.h"

namespace heavyspot {
namespace {

const std::vector<Pickup> reduction_pickups{{0.15, 0.3},
                                            {0.77, pi / 2},
                                            {0.64, 0, Dimension::velocity},
                                            {0.64, 1, Dimension::acceleration, Target::relative},
                                            {0.04, 0, Dimension::force},
                                            {0.64, 2, Dimension::force}};

ComplexVector reduced_motion(const ReducedRotor& reduced, const Equations<Matrix>& equations, double speed,
                             double plane) {
  const ComplexMatrix dynamic =
      equations.stiffness - speed * speed * equations.mass + Phasor(0, speed) * equations.damping;
  BandSolver<Phasor> solver;
  solver.factorise(band_entries(dynamic));
  ComplexVector q = speed * speed * reduced.unbalance_load(plane);
  solver.solve(q.data());
  return q;
}

/// Over a sweep through three criticals, as a share of each pickup's peak.
double worst_reduction_error(const ReducedRotor& reduced, const Rotor& changed, double shaft_stiffness) {
  Rotor truth = changed;
  for (ShaftSection& section : truth.sections) {
    section.material.youngs_modulus *= shaft_stiffness;
    section.material.shear_modulus *= shaft_stiffness;
  }
  const RotorModel full(truth, {.top_frequency = 2000, .stations = {0.4}});
  Vector error = Vector::Zero(std::ssize(reduction_pickups));
  Vector peak = error;
  for (int k = 1; k <= 20; ++k) {
    const double speed = 45.0 * k;
    const ComplexVector exact = influence_coefficients(full, speed, reduction_pickups, {0.4});
    const ComplexVector q =
        reduced_motion(reduced, reduced.equations(changed, speed, shaft_stiffness), speed, 0.4);
    for (Index i = 0; i < exact.size(); ++i) {
      const Phasor read = reduced.reading(reduction_pickups[i], changed, speed).cwiseProduct(q).sum();
      error[i] = std::max(error[i], std::abs(read - exact[i]));
      peak[i] = std::max(peak[i], std::abs(exact[i]));
    }
  }
  return error.cwiseQuotient(peak).maxCoeff();
}

TEST(Reduction, AFewCoordinatesGiveEveryKindOfReading) {
  const ReducedRotor reduced(overhung_rotor(), {.top_speed = 900, .stations = {0.4}});
  EXPECT_LE(reduced.size(), 18);
  EXPECT_LT(worst_reduction_error(reduced, overhung_rotor(), 1), 0.003);
}

TEST(Reduction, OneBasisServesAnyBearingsMassesAndShaftStiffness) {
  Rotor unknown = overhung_rotor();
  for (Support& support : unknown.supports) {
    support.coefficients = Coefficients{};
    support.stiffness_given = false;
  }
  const ReducedRotor reduced(unknown, {.top_speed = 900, .stations = {0.4}});
  for (const double stiffness : {1e5, 3e7}) {
    Rotor changed = overhung_rotor();
    changed.supports[0].coefficients = isotropic(stiffness, 2000);
    changed.supports[0].housing_mass = 0.5;
    changed.discs[1].mass *= 1.1;
    EXPECT_LT(worst_reduction_error(reduced, changed, 0.9), 0.005) << stiffness;
  }
}

}  // namespace
}  // namespace heavyspot
