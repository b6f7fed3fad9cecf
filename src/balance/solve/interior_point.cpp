#include <algorithm>
#include <cmath>

#include "balance/solve/cholesky.h"
#include "balance/solve/cone.h"
#include "balance/solve/disc_program.h"
#include "balance/solve/lower_product.h"

namespace heavyspot {
namespace {

constexpr int most_steps = 80;
constexpr double share_of_way_to_edge = 0.99;
/// An objective below this counts as zero when the gap is judged.
constexpr double small_objective = 1e-4;

/// The matrix that acts on interleaved real and imaginary parts, padded with zeros.
Matrix real_form(const ComplexMatrix& matrix, Index columns) {
  Matrix real = Matrix::Zero(padded(2 * matrix.rows()), columns);
  for (Index j = 0; j < matrix.cols(); ++j) {
    for (Index i = 0; i < matrix.rows(); ++i) {
      const std::complex<double> entry = matrix(i, j);
      real.block<2, 2>(2 * i, 2 * j) << entry.real(), -entry.imag(), entry.imag(), entry.real();
    }
  }
  return real;
}

Vector real_form(const ComplexVector& vector, Index size) {
  Vector real = Vector::Zero(size);
  real.head(2 * vector.size()) = interleaved(vector);
  return real;
}

/// The unknowns v are the parts of x and then the radii. Each disc is a cone that must hold the point
/// h + F v = (radius, Re residual, Im residual); its slack s tends to that point, and y is its multiplier.
class InteriorPoint {
 public:
  InteriorPoint(const DiscProgram& program, const ComplexVector& start)
      : program_(program),
        first_radius_(padded(2 * start.size())),
        discs_(real_form(program.discs.matrix, first_radius_)),
        squares_(real_form(program.squares.matrix, first_radius_)),
        square_offsets_(real_form(program.squares.offset, squares_.rows())),
        curvature_(Matrix::Zero(first_radius_ + program.radii, first_radius_ + program.radii)),
        scaled_discs_(Matrix::Zero(discs_.rows(), discs_.cols())),
        tails_(Vector::Zero(discs_.rows())),
        unknowns_(real_form(start, curvature_.rows())),
        states_(program.discs.size()),
        blocks_(program.discs.size()) {
    add_lower_product(squares_, squares_, curvature_);
    start_inside(program.discs.at(start));
  }

  DiscSolution run(double tolerance) {
    for (int count = 0; count < most_steps; ++count) {
      const double objective = find_gradient();
      double gap = 0;
      for (const State& state : states_) gap += state.slack.dot(state.multiplier);
      if (gap <= tolerance * std::max(objective, small_objective) && infeasibility_ <= tolerance) break;
      if (!step(gap)) break;
    }
    return {paired(unknowns_.head(2 * program_.discs.matrix.cols())), unknowns_.tail(program_.radii)};
  }

 private:
  struct State {
    Cone slack;
    Cone multiplier;
    Cone miss;  ///< h + F v − s
    ConeScaling scaling;
    Cone scaled;  ///< λ = W⁻¹ s = W y
    Cone aim;     ///< What the scaled steps of s and y must add up to
    Cone slack_step;
    Cone scaled_slack_step;
  };

  [[nodiscard]] Index disc_count() const { return program_.discs.size(); }
  [[nodiscard]] bool has_radius(Index i) const { return program_.radius_of[i] != DiscProgram::unit_radius; }
  [[nodiscard]] Index radius_at(Index i) const { return first_radius_ + program_.radius_of[i]; }

  void start_inside(const ComplexVector& values) {
    const Vector sizes = values.cwiseAbs2().cwiseSqrt();
    Vector sharing = Vector::Zero(unknowns_.size());
    for (Index i = 0; i < disc_count(); ++i) {
      if (!has_radius(i)) continue;
      unknowns_(radius_at(i)) = std::max({unknowns_(radius_at(i)), 1.2 * sizes(i), 0.01});
      ++sharing(radius_at(i));
    }
    const double first_gap = std::max(find_gradient(), 0.1) / disc_count();
    for (Index i = 0; i < disc_count(); ++i) {
      const double radius = has_radius(i) ? unknowns_(radius_at(i)) : 1;
      const double head = has_radius(i) ? radius : std::max(1.0, 1.2 * sizes(i));
      states_[i].slack = {head, values(i).real(), values(i).imag()};
      states_[i].miss = {radius - head};
      states_[i].multiplier = {has_radius(i) ? 1 / sharing(radius_at(i)) : first_gap};
    }
  }

  /// Of the objective, which it returns.
  double find_gradient() {
    gradient_.setOnes(unknowns_.size());
    square_values_ = square_offsets_;
    square_values_.noalias() += squares_ * unknowns_.head(first_radius_);
    gradient_.head(first_radius_).noalias() = squares_.transpose() * square_values_;
    return unknowns_.tail(program_.radii).sum() + square_values_.squaredNorm() / 2;
  }

  /// The curvature plus Fᵀ W⁻² F.
  void factor_normal_matrix() {
    normal_ = curvature_;
    for (Index i = 0; i < disc_count(); ++i) {
      const ConeScaling& scaling = states_[i].scaling;
      const Cone of_x = scaling.inverse_twice({0, 1, 0});
      const Cone of_y = scaling.inverse_twice({0, 0, 1});
      blocks_[i] = Eigen::Matrix2d{{of_x.x, of_y.x}, {of_x.y, of_y.y}};
      if (!has_radius(i)) continue;
      const Index at = radius_at(i);
      normal_(at, at) += scaling.inverse_twice({1, 0, 0}).t;
      for (Index j = 0; j < first_radius_; ++j)
        normal_(at, j) += of_x.t * discs_(2 * i, j) + of_y.t * discs_(2 * i + 1, j);
    }
    for (Index j = 0; j < first_radius_; ++j) {
      for (Index i = 0; i < disc_count(); ++i) {
        scaled_discs_.block<2, 1>(2 * i, j).noalias() = blocks_[i] * discs_.block<2, 1>(2 * i, j);
      }
    }
    add_lower_product(discs_, scaled_discs_, normal_);
    normal_.diagonal() *= 1 + 1e-13;  // Keeps the step short in directions that nothing depends on.
    factor_semidefinite(normal_);
  }

  /// Newton's step for the states' aims. Returns the longest multiple of it that stays inside every cone.
  double find_step() {
    step_ = -gradient_;
    for (Index i = 0; i < disc_count(); ++i) {
      const State& state = states_[i];
      const Cone pull =
          state.multiplier + state.scaling.inverse(state.aim) - state.scaling.inverse_twice(state.miss);
      tails_.segment<2>(2 * i) << pull.x, pull.y;
      if (has_radius(i)) step_(radius_at(i)) += pull.t;
    }
    step_.head(first_radius_).noalias() += discs_.transpose() * tails_;
    solve_factored(normal_, step_);
    tails_.noalias() = discs_ * step_.head(first_radius_);

    double pace = 1e-9;
    for (Index i = 0; i < disc_count(); ++i) {
      State& state = states_[i];
      state.slack_step =
          state.miss + Cone{has_radius(i) ? step_(radius_at(i)) : 0, tails_(2 * i), tails_(2 * i + 1)};
      state.scaled_slack_step = state.scaling.inverse(state.slack_step);
      pace = std::max({pace, state.scaled.pace_to_edge(state.scaled_slack_step),
                       state.scaled.pace_to_edge(state.aim - state.scaled_slack_step)});
    }
    return 1 / pace;
  }

  /// Returns false once rounding has put a point on the edge of its cone, when no step can do better.
  bool step(double gap) {
    for (State& state : states_) {
      state.scaling = ConeScaling::between(state.slack, state.multiplier);
      state.scaled = state.scaling.inverse(state.slack);
      if (!(state.scaled.determinant() > 0)) return false;
      state.aim = -1 * state.scaled;
    }
    factor_normal_matrix();
    const double left = 1 - std::min(1.0, find_step());
    const Cone centre{left * left * left * gap / disc_count()};
    for (State& state : states_) {
      const Cone second_order = state.scaled_slack_step.times(state.aim - state.scaled_slack_step);
      state.aim = (centre - second_order).over(state.scaled) - state.scaled;
    }
    const double length = std::min(1.0, share_of_way_to_edge * find_step());
    if (!step_.allFinite()) return false;
    unknowns_ += length * step_;
    infeasibility_ *= 1 - length;
    for (State& state : states_) {
      state.slack = state.slack + length * state.slack_step;
      state.multiplier =
          state.multiplier + length * state.scaling.inverse(state.aim - state.scaled_slack_step);
      state.miss = (1 - length) * state.miss;
    }
    return true;
  }

  const DiscProgram& program_;
  Index first_radius_;
  Matrix discs_;  ///< The rows of F that give the residuals
  Matrix squares_;
  Vector square_offsets_;
  Matrix curvature_;
  Matrix scaled_discs_;
  Vector tails_;
  Vector unknowns_;
  std::vector<State> states_;
  std::vector<Eigen::Matrix2d> blocks_;  ///< The part of each W⁻² that acts on the residual
  Matrix normal_;
  Vector square_values_;
  Vector gradient_;
  Vector step_;
  double infeasibility_ = 1;  ///< The share that is left of the start's primal and dual misses
};

}  // namespace

DiscSolution interior_point(const DiscProgram& program, const ComplexVector& start, double tolerance) {
  return InteriorPoint(program, start).run(tolerance);
}

}  // namespace heavyspot
