#include "rotor/eigenproblems.h"

#include <Eigen/Eigenvalues>
#include <random>

#include "core/errors.h"

namespace heavyspot {
namespace {

void require_settled(Eigen::ComputationInfo outcome) {
  if (outcome == Eigen::Success) return;
  throw CannotAnswer(code::out_of_range,
                     "the rotor's modes cannot be found: check the sizes and units of its values");
}

}  // namespace

EigenPairs<ComplexVector, ComplexMatrix> general_eigenpairs(const Matrix& matrix) {
  const Eigen::EigenSolver<Matrix> solver(matrix);
  require_settled(solver.info());
  return {solver.eigenvalues(), solver.eigenvectors()};
}

EigenPairs<Vector, Matrix> symmetric_eigenpairs(const Matrix& matrix) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(matrix);
  require_settled(solver.info());
  return {solver.eigenvalues(), solver.eigenvectors()};
}

Matrix arbitrary_columns(Index rows, Index columns) {
  std::minstd_rand random;
  Matrix numbers(rows, columns);
  for (double& number : numbers.reshaped())
    number = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
  return numbers;
}

}  // namespace heavyspot
