#pragma once

#include <vector>

#include "core/conventions.h"
#include "rotor/model.h"

namespace heavyspot {

/// A root slower than this (rad/s) does not oscillate: it creeps, or is a free rotor's rigid motion.
inline constexpr double least_frequency = 1;

/// Past this damping ratio a motion dies within a small part of its first swing.
inline constexpr double most_damping_ratio = 0.95;

[[nodiscard]] inline bool swings(Phasor eigenvalue) {
  return eigenvalue.imag() > least_frequency &&
         -eigenvalue.real() < most_damping_ratio * std::abs(eigenvalue);
}

/// A free motion q = Re(shape e^{λt}).
struct Root {
  Phasor eigenvalue;
  ComplexVector shape;
};

/// Finds the roots of (λ² M + λ D + K) q = 0 nearest to zero, by Arnoldi's method on the inverse problem.
/// The time is proportional to the size of the model. It remembers how large a basis the last call needed.
class RootFinder {
 public:
  /// By rising |λ|, up to the `count`th that swings, if there are so many. Of a conjugate pair, only the
  /// one with positive frequency.
  [[nodiscard]] std::vector<Root> lowest(const Equations<BandMatrix>& equations, int count);

 private:
  Index basis_size_ = 0;
};

}  // namespace heavyspot
