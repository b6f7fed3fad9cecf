#include "learn/radial_training.h"

#include <numeric>
#include <random>

#include "core/vector_code.h"
#include "learn/four.h"

namespace heavyspot::learn {
namespace {

/// Modified Gram-Schmidt on columns that are chosen one at a time. The last column is the target.
struct Orthogonalised {
  Matrix columns;
  Vector least_squares;  ///< A column with less than this left is rounding error
  Vector squares;
  Vector with_target;
  std::vector<Index> chosen;
  std::vector<Vector> shares;  ///< Of each chosen column in every column

  [[nodiscard]] Index target() const { return columns.cols() - 1; }
};

/// Takes `direction` out of the target and every column that is still of use, and returns the shares of it.
HEAVYSPOT_VECTOR_CLONES Vector remove_direction(Orthogonalised& state, const Vector& direction) {
  const Index rows = direction.size();
  const double size = direction.squaredNorm();
  Vector shares = Vector::Zero(state.columns.cols());
  for (Index j = state.target(); j >= 0; --j) {
    if (j < state.target() && state.squares(j) <= state.least_squares(j)) continue;
    double* column = &state.columns(0, j);
    shares(j) = dot_product(column, direction.data(), rows) / size;
    add_multiple(column, -shares(j), direction.data(), rows);
    state.squares(j) = dot_product(column, column, rows);
    state.with_target(j) = dot_product(column, &state.columns(0, state.target()), rows);
  }
  return shares;
}

/// −1 if there is none.
Index most_useful_column(const Orthogonalised& state) {
  Index best = -1;
  double most = 0;
  for (Index j = 0; j < state.target(); ++j) {
    if (state.squares(j) <= state.least_squares(j)) continue;
    const double gain = state.with_target(j) * state.with_target(j) / state.squares(j);
    if (gain <= most) continue;
    most = gain;
    best = j;
  }
  return best;
}

/// Written out because std::shuffle differs between libraries.
void shuffle_order(std::vector<Index>& order, std::mt19937& dice) {
  for (std::size_t i = order.size(); i > 1; --i) std::swap(order[i - 1], order[dice() % i]);
}

}  // namespace

TrainedRadial grow_network(const Kernels& kernels, const Matrix& candidates, const Matrix& points,
                           const Vector& targets, const GrowthGoal& goal) {
  Orthogonalised state{Matrix(points.rows(), candidates.rows() + 1)};
  state.columns << unit_responses(kernels, points, candidates), targets;
  state.with_target = state.squares = state.columns.colwise().squaredNorm();
  state.least_squares = 1e-26 * state.squares;
  const Vector means = remove_direction(state, Vector::Ones(points.rows()));

  TrainedRadial trained;
  while (state.squares(state.target()) > goal.squared_error && trained.steps < goal.most_units) {
    const Index next = most_useful_column(state);
    if (next < 0) break;
    state.chosen.push_back(next);
    state.shares.push_back(remove_direction(state, state.columns.col(next)));
    trained.errors.push_back(state.squares(state.target()));
    ++trained.steps;
  }

  Vector weights(trained.steps);
  double bias = means(state.target());
  for (Index i = trained.steps - 1; i >= 0; --i) {
    weights(i) = state.shares[i](state.target());
    for (Index j = i + 1; j < trained.steps; ++j) weights(i) -= state.shares[i](state.chosen[j]) * weights(j);
    bias -= means(state.chosen[i]) * weights(i);
  }
  trained.network = {kernels, candidates(state.chosen, Eigen::all), weights, bias};
  return trained;
}

TrainedRadial cluster_network(const Matrix& points, const Vector& targets, Index units, std::uint32_t seed) {
  std::mt19937 dice(seed);
  std::vector<Index> order(points.rows());
  std::iota(order.begin(), order.end(), 0);
  shuffle_order(order, dice);
  Matrix centres = Matrix(points(order, Eigen::all)).topRows(std::min(units, points.rows()));

  const double settled = 1e-3 * (points.colwise().maxCoeff() - points.colwise().minCoeff()).norm();
  int passes = 0;
  for (double moved = HUGE_VAL; moved > settled;) {
    const double share = 0.5 * std::pow(0.7, passes++);
    const Matrix before = centres;
    shuffle_order(order, dice);
    for (const Index i : order) {
      Index nearest = 0;
      (centres.rowwise() - points.row(i)).rowwise().squaredNorm().minCoeff(&nearest);
      centres.row(nearest) += share * (points.row(i) - centres.row(nearest));
    }
    moved = (centres - before).cwiseAbs().maxCoeff();
  }
  return {grow_network(Kernels(points.cols(), Kernel::gaussian), centres, points, targets, {}).network,
          passes};
}

}  // namespace heavyspot::learn
