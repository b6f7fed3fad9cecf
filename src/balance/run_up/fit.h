#pragma once

#include <vector>

#include "balance/run_up/simulation.h"

namespace heavyspot::run_up {

/// What each run carried beyond as found, in kg a plane: `known` + `doubtful` × some complex unknowns.
struct Carried {
  std::vector<ComplexVector> known;
  std::vector<ComplexMatrix> doubtful;
  Vector deviations;  ///< Of the real and the imaginary part of each unknown, in turn
};

/// A value of the parameters, with the linear unknowns that suit it best.
struct Candidate {
  Vector x;
  double noise_scale = 1;     ///< The variance of the weighted rows' errors
  double unbalance_size = 0;  ///< The prior's standard deviation for each part of each pattern, kg m
  /// If not empty, a unit vector of the patterns' parts along which that prior does not act.
  Vector free_shape;

  std::vector<Simulation> simulations;  ///< One a passage, as are the responses
  std::vector<ComplexMatrix> responses;
  ComplexMatrix columns;  ///< Whitened, one for each linear unknown
  /// The unbalance patterns, then the unknowns of the weights, then each passage's ringing.
  ComplexVector linear;
  ComplexVector residual;     ///< Whitened
  double strain_squared = 0;  ///< The distance of x from the given model, in standard deviations of the prior
  double cost = HUGE_VAL;     ///< −2 ln of the posterior
};

struct Patience {
  int most_steps = 0;
  double tolerance = 0;  ///< A smaller fall of the cost ends the descent
};

/// Minimises the cost by variable projection: unbalance enters linearly and is solved for at each x, which
/// moves by Levenberg and Marquardt's steps. Its arguments must outlive it, and it must outlive its
/// candidates.
class Fit {
 public:
  /// The model takes steps of `step` τ.
  Fit(const AdjustableRotor& rotor, const UnbalanceBasis& basis, const Observations& observations,
      double step, Carried weights);

  Carried carried;

  [[nodiscard]] const AdjustableRotor& rotor() const { return rotor_; }
  [[nodiscard]] const UnbalanceBasis& basis() const { return basis_; }
  [[nodiscard]] const Observations& observations() const { return observations_; }

  /// At `x`, with the noise scale and the prior on unbalance of `like`.
  [[nodiscard]] Candidate evaluate(Vector x, const Candidate& like) const;
  /// Solves for the linear unknowns again, after a change of `carried` or of the candidate's scales.
  void solve_linear(Candidate& candidate) const;
  /// Makes the candidate's noise scale and unbalance size agree with its fit.
  void rescale(Candidate& candidate) const;
  /// Lets the candidate's unbalance grow or shrink at no cost. Its prior's size was taken from the candidate,
  /// so it says nothing of scale, yet would favour whichever model moves the sensors most, as soft supports
  /// do.
  void free_scale(Candidate& candidate) const;
  /// Moves the first `count` parameters downhill.
  void refine(Candidate& candidate, Index count, Patience patience) const;
  /// From now on, adds to the model's rows what finer steps add at this candidate. The error of coarse steps
  /// changes little with x, so a few fine simulations buy the accuracy of a fit that uses them throughout.
  void correct_steps(Candidate& candidate, double step_share);

  /// The share of the recordings that the candidate leaves unexplained, beyond their noise.
  [[nodiscard]] double misfit(const Candidate& candidate) const;
  /// Lower is better. Unlike the cost, it compares candidates of different noise scales.
  [[nodiscard]] double score(const Candidate& candidate) const;
  /// The model's value for each row, in SI and without runout.
  [[nodiscard]] ComplexVector fitted_rows(const Candidate& candidate) const;
  /// Of the real and imaginary parts of the linear unknowns, and then of x.
  [[nodiscard]] Matrix covariance(const Candidate& candidate) const;

 private:
  struct NormalEquations;
  [[nodiscard]] NormalEquations normal_equations(const Candidate& candidate, const ComplexMatrix& columns,
                                                 const ComplexVector& target) const;
  [[nodiscard]] NormalEquations linearise(const Candidate& candidate, Index count) const;
  [[nodiscard]] Vector linear_deviations(const Candidate& candidate) const;
  [[nodiscard]] ComplexVector amounts(const Candidate& candidate, std::size_t passage) const;
  [[nodiscard]] double agreeing_noise_scale(const Candidate& candidate) const;

  const AdjustableRotor& rotor_;
  const UnbalanceBasis& basis_;
  const Observations& observations_;
  std::vector<Timeline> timelines_;
  std::vector<Index> first_ringing_{0};  ///< Of each passage among all ringing unknowns, and their number
  ComplexVector step_error_;
  double signal_squares_ = 0;
};

}  // namespace heavyspot::run_up
