#pragma once

#include <memory>
#include <span>
#include <vector>

#include "balance/run_up/timeline.h"
#include "rotor/model.h"

namespace heavyspot::run_up {

/// mass q″ + (damping + Ω gyroscopic) q′ + stiffness q + the supports' forces = load
struct Dynamics {
  struct Spring {
    Eigen::Matrix2d stiffness;
    Eigen::Matrix2d damping;
  };
  struct Support {
    Vector stretch;               ///< A weight for each coordinate of one plane
    std::vector<Spring> springs;  ///< One a step
  };

  Equations<Matrix> at_rest;
  Matrix gyroscopic;
  std::vector<Support> supports;
};

/// The envelope of a force, with a column for each step. With a `shape`, which has a weight for each
/// coordinate of one plane, the rows are its x and y. With none, they are all of q's.
struct Load {
  Vector shape;
  ComplexMatrix history;
};

/// A weighted sum of q, or of its first or second derivative.
struct Readout {
  Vector weights;
  int derivative = 0;
};

/// The envelopes of q, q′ and q″, with a column for each step.
using EnvelopeMotion = std::array<ComplexMatrix, 3>;

/// Steps the envelope Z of q = Re(Z e^{iθ}) along a timeline, which must outlive it. With s = now + iΩ, and z
/// and p the earlier steps' parts of the derivatives of Z and of the velocity's envelope P,
///   (s² M + s D + K) Z = load + M (s z + p) + D z,   P = s Z − z.
/// Nearly all of a fit's time is spent here, so it factorises eight steps, and solves eight loads, at once.
class Envelope {
 public:
  Envelope(const Dynamics& dynamics, const Timeline& timeline);

  /// A column for each load; a row for each window of the first readout, then of the next.
  /// `motion`, if given, receives the response to the first load.
  [[nodiscard]] ComplexMatrix read(std::span<const Load> loads, const std::vector<Readout>& readouts,
                                   EnvelopeMotion* motion = nullptr) const;

  struct Factors;

 private:
  const Timeline* timeline_;
  std::shared_ptr<const Factors> factors_;
};

}  // namespace heavyspot::run_up
