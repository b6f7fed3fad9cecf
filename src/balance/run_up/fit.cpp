#include "balance/run_up/fit.h"

#include <algorithm>
#include <cmath>

#include "balance/run_up/gram.h"
#include "balance/solve/cholesky.h"
#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot::run_up {
namespace {

/// Misfit beyond the noise is smooth in speed, so a trace holds only so many independent complex errors.
constexpr double errors_a_trace = 8;
/// Leaves enough of the prior to keep the equations regular.
constexpr double nearly_free = 0.999;

}  // namespace

/// For a change of the real unknowns: the linear ones' parts, then the parameters.
struct Fit::NormalEquations {
  Matrix matrix;  ///< Its lower triangle
  Vector right;

  [[nodiscard]] Vector solution() && {
    factor_semidefinite(matrix);
    solve_factored(matrix, right);
    return std::move(right);
  }
};

Fit::Fit(const AdjustableRotor& rotor, const UnbalanceBasis& basis, const Observations& observations,
         double step, Carried weights)
    : carried(std::move(weights)),
      rotor_(rotor),
      basis_(basis),
      observations_(observations),
      step_error_(ComplexVector::Zero(observations.values.size())) {
  for (const Passage& passage : observations.passages) {
    timelines_.push_back(passage.timeline(step));
    first_ringing_.push_back(first_ringing_.back() + Simulation::ringing_causes(timelines_.back()));
  }
  ComplexVector signal = observations.values;
  observations.whiten(signal);
  signal_squares_ = signal.squaredNorm();
}

Candidate Fit::evaluate(Vector x, const Candidate& like) const {
  Candidate candidate{std::move(x), like.noise_scale, like.unbalance_size, like.free_shape};
  for (std::size_t p = 0; p < timelines_.size(); ++p) {
    candidate.simulations.emplace_back(rotor_, basis_, candidate.x, timelines_[p],
                                       observations_.passages[p].traces);
    candidate.responses.push_back(candidate.simulations.back().responses());
  }
  candidate.strain_squared = candidate.x.dot(rotor_.parameters().precision() * candidate.x);
  solve_linear(candidate);
  return candidate;
}

Vector Fit::linear_deviations(const Candidate& candidate) const {
  const Index patterns = 2 * basis_.patterns.cols();
  Vector deviations = Vector::Constant(patterns + carried.deviations.size() + 2 * first_ringing_.back(),
                                       candidate.unbalance_size);
  deviations.segment(patterns, carried.deviations.size()) = carried.deviations;
  return deviations;
}

ComplexVector Fit::amounts(const Candidate& candidate, std::size_t passage) const {
  const std::size_t run = observations_.passages[passage].run;
  const Index patterns = basis_.patterns.cols();
  const Index doubts = carried.deviations.size() / 2;
  const Index ringing = first_ringing_[passage + 1] - first_ringing_[passage];
  const ComplexVector weights =
      carried.known[run] + carried.doubtful[run].lazyProduct(candidate.linear.segment(patterns, doubts));
  ComplexVector all(patterns + ringing);
  all << candidate.linear.head(patterns) + basis_.of_weights.lazyProduct(weights),
      candidate.linear.segment(patterns + doubts + first_ringing_[passage], ringing);
  return all;
}

/// `columns` are those of the parameters; the linear unknowns' are the candidate's. Only their prior is
/// added.
Fit::NormalEquations Fit::normal_equations(const Candidate& candidate, const ComplexMatrix& columns,
                                           const ComplexVector& target) const {
  const Index rows = target.size();
  const Index linear = 2 * candidate.columns.cols();
  const Index unknowns = linear + columns.cols();
  Matrix design = Matrix::Zero(padded(2 * rows), padded(unknowns + 1));
  const auto column = [&](Index j) {
    return ComplexVector::Map(reinterpret_cast<Phasor*>(design.col(j).data()), rows);
  };
  for (Index j = 0; j < linear / 2; ++j) {
    column(2 * j) = candidate.columns.col(j);
    column(2 * j + 1) = Phasor(0, 1) * candidate.columns.col(j);
  }
  for (Index j = 0; j < columns.cols(); ++j) column(linear + j) = columns.col(j);
  column(unknowns) = target;
  Matrix product = lower_gram(design);
  product /= candidate.noise_scale;
  product.diagonal().head(linear) += linear_deviations(candidate).cwiseAbs2().cwiseInverse();
  const Vector freed = candidate.free_shape * (nearly_free / candidate.unbalance_size);
  product.topLeftCorner(freed.size(), freed.size()) -= freed * freed.transpose();
  return {product.topLeftCorner(unknowns, unknowns), product.row(unknowns).head(unknowns)};
}

void Fit::solve_linear(Candidate& candidate) const {
  const Index patterns = basis_.patterns.cols();
  const Index doubts = carried.deviations.size() / 2;
  ComplexVector target = observations_.values - step_error_;
  candidate.columns.setZero(target.size(), patterns + doubts + first_ringing_.back());
  for (std::size_t p = 0; p < timelines_.size(); ++p) {
    const Passage& passage = observations_.passages[p];
    const ComplexMatrix& responses = candidate.responses[p];
    auto columns = candidate.columns.middleRows(passage.first_row(), passage.rows());
    const Index ringing = responses.cols() - patterns;
    columns.leftCols(patterns) = responses.leftCols(patterns);
    columns.middleCols(patterns + doubts + first_ringing_[p], ringing) = responses.rightCols(ringing);
    if (carried.known[passage.run].isZero(0) && carried.doubtful[passage.run].isZero(0)) continue;
    const ComplexMatrix of_weights = responses.leftCols(patterns).lazyProduct(basis_.of_weights);
    columns.middleCols(patterns, doubts) = of_weights.lazyProduct(carried.doubtful[passage.run]);
    target.segment(passage.first_row(), passage.rows()) -= of_weights * carried.known[passage.run];
  }
  observations_.whiten(candidate.columns);
  observations_.whiten(target);
  const Vector parts = normal_equations(candidate, {}, target).solution();
  candidate.linear = paired(parts);
  candidate.residual = target - candidate.columns * candidate.linear;
  candidate.cost = candidate.residual.squaredNorm() / candidate.noise_scale +
                   parts.cwiseQuotient(linear_deviations(candidate)).squaredNorm() +
                   candidate.strain_squared -
                   square(nearly_free * parts.head(candidate.free_shape.size()).dot(candidate.free_shape) /
                          candidate.unbalance_size);
  if (!std::isfinite(candidate.cost)) candidate.cost = HUGE_VAL;  // An unstable model
}

Fit::NormalEquations Fit::linearise(const Candidate& candidate, Index count) const {
  ComplexMatrix columns(candidate.residual.size(), count);
  for (std::size_t p = 0; p < timelines_.size(); ++p) {
    const Passage& passage = observations_.passages[p];
    columns.middleRows(passage.first_row(), passage.rows()) =
        candidate.simulations[p].derivatives(amounts(candidate, p), count);
  }
  observations_.whiten(columns);
  NormalEquations equations = normal_equations(candidate, columns, candidate.residual);
  const Matrix& precision = rotor_.parameters().precision();
  equations.matrix.bottomRightCorner(count, count) += precision.topLeftCorner(count, count);
  equations.right.head(equations.right.size() - count).setZero();  // The linear unknowns are at their best.
  equations.right.tail(count) -= precision.topRows(count) * candidate.x;
  return equations;
}

double Fit::agreeing_noise_scale(const Candidate& candidate) const {
  const double rows = (observations_.weights.array() > 0).count();
  const double beyond_noise =
      std::max(candidate.residual.squaredNorm() - observations_.expected_squares, 0.0);
  const double independent = std::min(rows, errors_a_trace * observations_.traces);
  return 1 + beyond_noise / (2 * independent);
}

void Fit::rescale(Candidate& candidate) const {
  if (candidate.cost == HUGE_VAL) return;
  candidate.noise_scale = agreeing_noise_scale(candidate);
  const ComplexVector found = basis_.at_positions * candidate.linear.head(basis_.patterns.cols());
  candidate.unbalance_size = std::max(found.norm() / std::sqrt(found.size()), candidate.unbalance_size / 10);
  solve_linear(candidate);
}

void Fit::free_scale(Candidate& candidate) const {
  candidate.free_shape = interleaved(candidate.linear.head(basis_.patterns.cols())).normalized();
  solve_linear(candidate);
}

void Fit::refine(Candidate& candidate, Index count, Patience patience) const {
  const auto [most_steps, tolerance] = patience;
  const auto precision = rotor_.parameters().precision().topLeftCorner(count, count);
  double damping = 1;
  for (int n = 0; n < most_steps && candidate.cost < HUGE_VAL; ++n) {
    const NormalEquations equations = linearise(candidate, count);
    double fall = 0;
    for (int attempt = 0; attempt < 6 && fall <= 0; ++attempt) {
      NormalEquations damped = equations;
      damped.matrix.bottomRightCorner(count, count) += damping * precision;
      Vector change = std::move(damped).solution().tail(count);
      const double promised = change.dot(equations.right.tail(count));
      if (attempt == 0 && promised < tolerance) break;
      change /= std::max(change.cwiseAbs().maxCoeff(), 1.0);
      Vector x = candidate.x;
      x.head(count) += change;
      Candidate next = evaluate(std::move(x), candidate);
      fall = candidate.cost - next.cost;
      damping = fall <= 0 ? std::max(8 * damping, 1.0) : fall > promised / 2 ? damping / 5 : damping;
      if (fall > 0) candidate = std::move(next);
    }
    const bool is_off_scale =
        std::abs(std::log(agreeing_noise_scale(candidate) / candidate.noise_scale)) > std::log(1.6);
    if (is_off_scale) {
      rescale(candidate);
    } else if (fall < tolerance) {
      return;
    }
  }
}

// The amounts come from the fine steps. Those of the coarse steps may be large where those steps see little,
// and would feed on their own correction.
void Fit::correct_steps(Candidate& candidate, double step_share) {
  Candidate fine = candidate;
  for (std::size_t p = 0; p < timelines_.size(); ++p) {
    const Passage& passage = observations_.passages[p];
    const Timeline timeline = passage.timeline(step_share);
    fine.responses[p] = Simulation(rotor_, basis_, candidate.x, timeline, passage.traces).responses();
  }
  step_error_.setZero();
  solve_linear(fine);
  const ComplexVector fine_rows = fitted_rows(fine);
  candidate.linear = fine.linear;
  step_error_ = fine_rows - fitted_rows(candidate);
  solve_linear(candidate);
}

double Fit::misfit(const Candidate& candidate) const {
  if (candidate.cost == HUGE_VAL) return 1;
  return std::sqrt(std::max(candidate.residual.squaredNorm() - 1.5 * observations_.expected_squares, 0.0) /
                   signal_squares_);
}

double Fit::score(const Candidate& candidate) const {
  if (candidate.cost == HUGE_VAL) return HUGE_VAL;
  return 2 * errors_a_trace * observations_.traces * std::log(agreeing_noise_scale(candidate)) +
         candidate.strain_squared;
}

ComplexVector Fit::fitted_rows(const Candidate& candidate) const {
  ComplexVector rows = step_error_;
  for (std::size_t p = 0; p < timelines_.size(); ++p) {
    const Passage& passage = observations_.passages[p];
    rows.segment(passage.first_row(), passage.rows()) += candidate.responses[p] * amounts(candidate, p);
  }
  return rows;
}

Matrix Fit::covariance(const Candidate& candidate) const {
  Matrix matrix = linearise(candidate, candidate.x.size()).matrix;
  factor_semidefinite(matrix);
  return inverse_of_factored(matrix);
}

}  // namespace heavyspot::run_up
