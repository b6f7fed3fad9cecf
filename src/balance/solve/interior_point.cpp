#include <algorithm>
#include <cmath>

#include "balance/solve/cholesky.h"
#include "balance/solve/cone.h"
#include "balance/solve/disc_program.h"
#include "core/vector_code.h"

namespace heavyspot {
namespace {

constexpr int most_steps = 80;
constexpr double share_of_way_to_edge = 0.99;
/// An objective below this counts as zero when the gap is judged.
constexpr double small_objective = 1e-4;
/// The normal matrix is summed in square blocks of this side.
constexpr Index block_side = 3;

/// The matrix that acts on interleaved real and imaginary parts.
Matrix real_form(const ComplexMatrix& matrix, Index columns) {
  Matrix real = Matrix::Zero(2 * matrix.rows(), columns);
  for (Index j = 0; j < matrix.cols(); ++j) {
    for (Index i = 0; i < matrix.rows(); ++i) {
      const std::complex<double> entry = matrix(i, j);
      real.block<2, 2>(2 * i, 2 * j) << entry.real(), -entry.imag(), entry.imag(), entry.real();
    }
  }
  return real;
}

/// The unknowns v are the parts of x and then the radii. Each disc is a cone that must hold the point
/// h + F v = (radius, Re residual, Im residual); its slack s tends to that point, and y is its multiplier.
/// Discs go in fours, and those that fill the last four are empty ones of radius 1.
class InteriorPoint {
 public:
  InteriorPoint(const DiscProgram& program, const ComplexVector& start)
      : first_radius_(2 * start.size()),
        size_(first_radius_ + program.radii),
        fours_((program.discs.size() + lane_count - 1) / lane_count),
        columns_(size_ * fours_),
        scaled_columns_((size_ + block_side) * fours_),
        states_(fours_),
        unknowns_(Vector::Zero(size_)),
        gradient_(Vector::Ones(size_)),
        step_(size_),
        curvature_(Matrix::Zero(size_, size_)),
        normal_(size_, size_) {
    unknowns_.head(first_radius_) = interleaved(start);
    gradient_.head(first_radius_).setZero();
    if (program.squares.size() > 0) set_squares(program.squares, start);
    set_columns(program);
    start_inside(program, program.discs.at(start));
  }

  DiscSolution run(double tolerance) {
    for (int count = 0; count < most_steps; ++count) {
      if (!step(tolerance)) break;
    }
    return {paired(unknowns_.head(first_radius_)), unknowns_.tail(size_ - first_radius_)};
  }

 private:
  struct State {
    Cones slack{Lanes{} + 1};
    Cones multiplier;
    Cones miss;  ///< h + F v − s
    ConeScaling scaling;
    Cones aim;  ///< What the scaled steps of s and y must add up to
    Cones pull;
    Cones slack_step;  ///< Scaled
  };

  void set_squares(const Residuals& squares, const ComplexVector& start) {
    const Matrix real = real_form(squares.matrix, size_);
    const Vector values = interleaved(squares.at(start));
    curvature_.noalias() = real.transpose() * real;
    gradient_.noalias() += real.transpose() * values;
    objective_ = values.squaredNorm() / 2;
    is_curved_ = true;
  }

  void set_columns(const DiscProgram& program) {
    const ComplexMatrix& matrix = program.discs.matrix;
    for (Index j = 0; j < matrix.cols(); ++j) {
      for (Index i = 0; i < matrix.rows(); ++i) {
        Cones& of_real = columns_[2 * j * fours_ + i / lane_count];
        Cones& of_imaginary = (&of_real)[fours_];
        of_real.x[i % lane_count] = of_imaginary.y[i % lane_count] = matrix(i, j).real();
        of_real.y[i % lane_count] = matrix(i, j).imag();
        of_imaginary.x[i % lane_count] = -matrix(i, j).imag();
      }
    }
  }

  void start_inside(const DiscProgram& program, const ComplexVector& values) {
    const auto room_for = [&](Index i) { return 1.2 * std::sqrt(std::norm(values(i))); };
    Vector sharing = Vector::Zero(size_);
    for (Index i = 0; i < values.size(); ++i) {
      if (program.radius_of[i] == DiscProgram::unit_radius) continue;
      const Index at = first_radius_ + program.radius_of[i];
      columns_[at * fours_ + i / lane_count].t[i % lane_count] = 1;
      unknowns_(at) = std::max({unknowns_(at), room_for(i), 0.01});
      ++sharing(at);
    }
    objective_ += unknowns_.tail(program.radii).sum();
    for (State& state : states_) state.multiplier.t += std::max(objective_, 0.1) / values.size();
    for (Index i = 0; i < values.size(); ++i) {
      State& state = states_[i / lane_count];
      const Index lane = i % lane_count;
      state.slack.x[lane] = values(i).real();
      state.slack.y[lane] = values(i).imag();
      if (program.radius_of[i] == DiscProgram::unit_radius) {
        state.slack.t[lane] = std::max(1.0, room_for(i));
        state.miss.t[lane] = 1 - state.slack.t[lane];
      } else {
        state.slack.t[lane] = unknowns_(first_radius_ + program.radius_of[i]);
        state.multiplier.t[lane] = 1 / sharing(first_radius_ + program.radius_of[i]);
      }
    }
  }

  /// Adds the products of a block of columns of W⁻¹ F with another to the normal matrix.
  void add_normal_block(Index first_row, Index first_column) {
    constexpr int entries = block_side * block_side;
    Lanes sums[entries] = {};
    for (Index g = 0; g < fours_; ++g) {
      const Cones* left = &scaled_columns_[first_row * fours_ + g];
      const Cones* right = &scaled_columns_[first_column * fours_ + g];
#pragma GCC unroll 9
      for (int n = 0; n < entries; ++n)
        sums[n] += left[n % block_side * fours_].dot(right[n / block_side * fours_]);
    }
#pragma GCC unroll 9
    for (int n = 0; n < entries; ++n) {
      const Index i = first_row + n % block_side;
      const Index j = first_column + n / block_side;
      if (i < size_ && j <= i) normal_(i, j) = curvature_(i, j) + lane_sum(sums[n]);
    }
  }

  /// The curvature plus Fᵀ W⁻² F.
  void factor_normal_matrix() {
    for (Index j = 0; j < size_; ++j) {
      for (Index g = 0; g < fours_; ++g)
        scaled_columns_[j * fours_ + g] = states_[g].scaling.shrink(columns_[j * fours_ + g]);
    }
    for (Index i = 0; i < size_; i += block_side) {
      for (Index j = 0; j <= i; j += block_side) add_normal_block(i, j);
    }
    // This keeps the step short in directions that nothing depends on.
    for (Index j = 0; j < size_; ++j) normal_(j, j) *= 1 + 1e-13;
    factor_semidefinite(normal_);
  }

  /// Newton's step for the states' aims. Returns the longest multiple of it that stays inside every cone.
  double find_step() {
    for (State& state : states_) {
      state.slack_step = state.scaling.shrink(state.miss);
      state.pull = state.scaling.meeting + state.aim - state.slack_step;
    }
    for (Index j = 0; j < size_; ++j) {
      Lanes sum{};
      for (Index g = 0; g < fours_; ++g) sum += scaled_columns_[j * fours_ + g].dot(states_[g].pull);
      step_(j) = lane_sum(sum) - gradient_(j);
    }
    solve_factored(normal_, step_);
    Lanes pace = Lanes{} + 1e-9;
    for (Index g = 0; g < fours_; ++g) {
      State& state = states_[g];
      Cones change = state.slack_step;
      for (Index j = 0; j < size_; ++j) change = change + step_(j) * scaled_columns_[j * fours_ + g];
      state.slack_step = change;
      pace = larger(
          pace, larger(state.scaling.pace_to_edge(change), state.scaling.pace_to_edge(state.aim - change)));
    }
    return 1 / std::max(std::max(pace[0], pace[1]), std::max(pace[2], pace[3]));
  }

  void advance(double length) {
    step_ *= length;
    unknowns_ += step_;
    objective_ += gradient_.dot(step_) / 2;
    if (is_curved_) gradient_.noalias() += curvature_ * step_;
    objective_ += gradient_.dot(step_) / 2;
    infeasibility_ *= 1 - length;
    for (State& state : states_) {
      state.slack = state.slack + length * state.scaling.shrink.undo(state.slack_step);
      state.multiplier = state.multiplier + length * state.scaling.shrink(state.aim - state.slack_step);
      state.miss = (1 - length) * state.miss;
    }
  }

  /// Returns false when the tolerance is met, or when rounding has put a point on the edge of its cone and no
  /// step can do better.
  HEAVYSPOT_VECTOR_CLONES [[gnu::flatten]] bool step(double tolerance) {
    Lanes gaps{};
    for (const State& state : states_) gaps += state.slack.dot(state.multiplier);
    const double gap = lane_sum(gaps);
    if (gap <= tolerance * std::max(objective_, small_objective) && infeasibility_ <= tolerance) return false;
    for (State& state : states_) {
      state.scaling = ConeScaling::between(state.slack, state.multiplier);
      state.aim = -1.0 * state.scaling.meeting;
    }
    factor_normal_matrix();
    const double left = 1 - std::min(1.0, find_step());
    const Cones centre{Lanes{} + left * left * left * gap / (fours_ * lane_count)};
    for (State& state : states_) {
      const Cones second_order = state.slack_step.times(state.aim - state.slack_step);
      state.aim = (centre - second_order).over(state.scaling.meeting) - state.scaling.meeting;
    }
    const double length = std::min(1.0, share_of_way_to_edge * find_step());
    Lanes check{};
    for (const State& state : states_) check += state.slack_step.t;
    if (!std::isfinite(lane_sum(check))) return false;
    advance(length);
    return true;
  }

  Index first_radius_;
  Index size_;
  Index fours_;
  std::vector<Cones> columns_;         ///< F, column by column
  std::vector<Cones> scaled_columns_;  ///< W⁻¹ F, and columns of zeros to fill the last block
  std::vector<State> states_;
  Vector unknowns_;
  Vector gradient_;
  Vector step_;
  Matrix curvature_;
  Matrix normal_;
  bool is_curved_ = false;
  double objective_ = 0;
  double infeasibility_ = 1;  ///< The share that is left of the start's primal and dual misses
};

}  // namespace

DiscSolution interior_point(const DiscProgram& program, const ComplexVector& start, double tolerance) {
  return InteriorPoint(program, start).run(tolerance);
}

}  // namespace heavyspot
