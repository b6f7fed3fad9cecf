#include "balance/solve/problem.h"

#include <algorithm>
#include <cmath>

#include "balance/solve/disc_program.h"
#include "balance/solve/robust.h"

namespace heavyspot {
namespace {

double peak_of(const ComplexVector& values) {
  return values.size() > 0 ? std::sqrt(values.cwiseAbs2().maxCoeff()) : 0;
}

Residuals over(Residuals rows, double size) {
  if (size == 0) return rows;
  rows.matrix = (1 / size) * rows.matrix;
  rows.offset = (1 / size) * rows.offset;
  return rows;
}

/// Poses each objective for one set of `bounds`, which must stay within 1.
struct Bounded {
  Residuals bounds;
  double tolerance = 0;

  [[nodiscard]] bool allows(const ComplexVector& x) const { return peak_of(bounds.at(x)) <= 1; }

  [[nodiscard]] ComplexVector least_squares(const Residuals& rows, const ComplexVector& unbounded) const {
    if (allows(unbounded)) return unbounded;
    const ComplexVector start = ComplexVector::Zero(unbounded.size());
    const double size = std::max(rows.offset.norm(), rows.at(unbounded).norm());
    return solve_discs({bounds, std::vector(bounds.size(), DiscProgram::unit_radius), 0, over(rows, size)},
                       start, tolerance);
  }

  /// The least sum of `radii` radii, each of which bounds an equal share of `rows`.
  [[nodiscard]] ComplexVector least_radii(const Residuals& rows, Index radii,
                                          const ComplexVector& guess) const {
    const ComplexVector start = allows(guess) ? guess : ComplexVector::Zero(guess.size());
    const double size = std::max(peak_of(rows.at(start)), peak_of(rows.at(guess)));
    DiscProgram program{over(rows, size).followed_by(bounds),
                        std::vector(rows.size() + bounds.size(), DiscProgram::unit_radius), radii};
    for (Index i = 0; i < rows.size(); ++i) program.radius_of[i] = i % radii;
    return solve_discs(program, start, tolerance);
  }

  [[nodiscard]] ComplexVector least_peak(const Residuals& rows, const ComplexVector& fitted) const {
    const bool cancels = peak_of(rows.at(fitted)) <= rounding_share * peak_of(rows.offset);
    return cancels && allows(fitted) ? fitted : least_radii(rows, 1, fitted);
  }

  /// The shortest of x + null_space × anything.
  [[nodiscard]] ComplexVector shortest(const ComplexVector& x, const ComplexMatrix& null_space) const {
    if (null_space.cols() == 0) return x;
    // A little room is given, as x may be the only point within the bounds.
    const double room = std::max(1.0, peak_of(bounds.at(x))) + 10 * tolerance;
    const Bounded eased{over(bounds.along(x, null_space), room), tolerance};
    const Residuals length{null_space, x};
    return length.at(eased.least_squares(length, heavyspot::least_squares(length).x));
  }
};

/// The mass limits and the rows' limits, the latter eased if no weights meet them.
Bounded bounds_of(const Problem& problem, const Residuals& rows, const ComplexVector& guess) {
  const Bounded loads{problem.loads.along(problem.origin, problem.directions), problem.tolerance};
  const Residuals limited = rows.weighted(problem.per_limit);
  double least = peak_of(limited.at(guess));
  if (limited.size() > 0 && (least > 1 || !loads.allows(guess))) {
    least = peak_of(limited.at(loads.least_peak(limited, least_squares(limited).x)));
  }
  return {over(limited, std::max(1.0, least * (1 + 100 * problem.tolerance))).followed_by(loads.bounds),
          problem.tolerance};
}

}  // namespace

double Problem::size_of(const ComplexVector& residuals) const {
  const ComplexVector weighted = weights.asDiagonal() * residuals;
  return objective == Objective::least_squares || objective == Objective::robust ? weighted.norm()
                                                                                 : peak_of(weighted);
}

double Problem::share_of_limits(const ComplexVector& residuals) const {
  return peak_of(per_limit.asDiagonal() * residuals);
}

ComplexVector optimise(const Problem& problem, const Residuals& rows) {
  if (problem.directions.cols() == 0) return problem.origin;
  if (problem.objective == Objective::robust) return fit_robustly(problem, rows).weights;
  const Residuals free_rows = rows.along(problem.origin, problem.directions);
  const Residuals counted = free_rows.weighted(problem.weights);
  const LeastSquares fit = least_squares(counted);
  const Bounded bounded = bounds_of(problem, free_rows, fit.x);
  const Residuals weights{problem.directions, problem.origin};

  if (problem.objective == Objective::least_weight) {
    if (bounded.allows(ComplexVector::Zero(fit.x.size()))) return problem.origin;
    const Residuals added{problem.directions, ComplexVector::Zero(problem.origin.size())};
    return weights.at(bounded.least_radii(added, added.size(), fit.x));
  }
  const ComplexVector best = problem.objective == Objective::least_squares
                                 ? bounded.least_squares(counted, fit.x)
                                 : bounded.least_peak(counted, fit.x);
  return weights.at(bounded.shortest(best, fit.null_space));
}

}  // namespace heavyspot
