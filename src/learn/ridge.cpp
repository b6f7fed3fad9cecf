#include "learn/ridge.h"

#include <Eigen/Cholesky>
#include <cmath>

namespace heavyspot::learn {
namespace {

Ridge solve_ridge(const ComplexMatrix& gram, const ComplexMatrix& moments, double penalty) {
  const ComplexMatrix identity = ComplexMatrix::Identity(gram.rows(), gram.rows());
  const ComplexMatrix inverse = Eigen::LLT<ComplexMatrix>(gram + penalty * identity).solve(identity);
  return {inverse.lazyProduct(moments), penalty * inverse};
}

ComplexMatrix gram_of(const ExampleGroup& group) { return group.inputs.adjoint().lazyProduct(group.inputs); }
ComplexMatrix moments_of(const ExampleGroup& group) {
  return group.inputs.adjoint().lazyProduct(group.outputs);
}

}  // namespace

double Ridge::novelty(const ComplexVector& input) const {
  const ComplexVector column = input.conjugate();
  return std::sqrt(std::abs(column.dot(unexplained.lazyProduct(column))) / column.squaredNorm());
}

RidgeChoice fit_ridge(const std::vector<ExampleGroup>& groups, double penalty) {
  ComplexMatrix gram = gram_of(groups.front());
  ComplexMatrix moments = moments_of(groups.front());
  for (std::size_t g = 1; g < groups.size(); ++g) {
    gram += gram_of(groups[g]);
    moments += moments_of(groups[g]);
  }
  const double absolute = penalty * gram.trace().real();
  RidgeChoice choice{penalty, solve_ridge(gram, moments, absolute)};
  for (const ExampleGroup& group : groups) {
    choice.without.push_back(solve_ridge(gram - gram_of(group), moments - moments_of(group), absolute));
  }
  return choice;
}

RidgeChoice cross_validate_ridge(const std::vector<ExampleGroup>& groups, const HeldOutLoss& loss) {
  RidgeChoice best;
  double least = HUGE_VAL;
  for (int half_decades = 0; half_decades <= 16; ++half_decades) {
    RidgeChoice choice = fit_ridge(groups, std::pow(10, -0.5 * half_decades));
    double sum = 0;
    for (std::size_t g = 0; g < groups.size(); ++g) sum += loss(g, choice.without[g].map);
    if (sum >= least) continue;
    least = sum;
    best = std::move(choice);
  }
  return best;
}

}  // namespace heavyspot::learn
