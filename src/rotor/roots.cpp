#include "rotor/roots.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "rotor/eigenproblems.h"

namespace heavyspot {
namespace {

/// Roots are sought about this point (rad/s) and not about zero, where a free rotor's stiffness is singular.
constexpr double root_shift = 1;
constexpr double root_tolerance = 1e-7;
/// Two starting vectors, since one alone cannot find both of a round rotor's equal roots.
constexpr Index krylov_starts = 2;

/// With μ = λ − shift, maps the state (q, μ q) to itself over μ. States are scaled so that all their entries
/// weigh alike: by the root of the mass, and the velocities by a typical frequency.
class InverseProblem {
 public:
  explicit InverseProblem(const Equations<BandMatrix>& equations)
      : mass_(equations.mass),
        damping_(equations.damping),
        weights_(mass_.entries().row(mass_.reach()).cwiseAbs().cwiseSqrt()) {
    solver_.factorise(equations.stiffness.entries() +
                      root_shift * (damping_.entries() + root_shift * mass_.entries()));
    damping_.entries() += 2 * root_shift * mass_.entries();
    Vector sag = mass_ * Vector::Ones(size());
    solver_.solve(sag.data());
    typical_frequency_ = std::max(4 * std::sqrt(weights_.norm() / sag.cwiseProduct(weights_).norm()), 100.0);
  }

  [[nodiscard]] Index size() const { return mass_.size(); }

  void apply(const Eigen::Ref<const Vector>& state, Eigen::Ref<Vector> image) {
    image.setZero();
    part_ = state.head(size()).cwiseQuotient(weights_);
    damping_.add_product(-1, part_.data(), image.data());
    part_ = state.tail(size()).cwiseQuotient(weights_);
    mass_.add_product(-typical_frequency_, part_.data(), image.data());
    solver_.solve(image.data());
    image.head(size()).array() *= weights_.array();
    image.tail(size()) = state.head(size()) / typical_frequency_;
  }

  /// q, from the weights of a basis of states.
  [[nodiscard]] ComplexVector shape(const Matrix& basis, const ComplexVector& weights) const {
    const auto displacements = basis.topLeftCorner(size(), weights.size());
    ComplexVector q(size());
    q.real() = (displacements * Vector(weights.real())).cwiseQuotient(weights_);
    q.imag() = (displacements * Vector(weights.imag())).cwiseQuotient(weights_);
    return q;
  }

 private:
  const BandMatrix& mass_;
  BandMatrix damping_;
  Vector weights_;
  BandSolver<double> solver_;
  double typical_frequency_ = 0;
  Vector part_;
};

/// An orthonormal basis V and the matrix H for which A V[:, :m] = V H.
class KrylovBasis {
 public:
  explicit KrylovBasis(InverseProblem& problem)
      : problem_(problem), vectors_(arbitrary_columns(2 * problem.size(), krylov_starts)) {
    // Two passes leave little of the fastest modes in the starts.
    Vector image(vectors_.rows());
    for (Index j = 0; j < krylov_starts; ++j) {
      problem_.apply(vectors_.col(j), image);
      problem_.apply(image, vectors_.col(j));
      orthonormalise(j);
    }
  }

  [[nodiscard]] bool is_complete() const { return projected_.cols() == vectors_.rows(); }

  void grow_to(Index size) {
    const Index done = projected_.cols();
    size = std::min(size, vectors_.rows());
    vectors_.conservativeResize(Eigen::NoChange, size + krylov_starts);
    projected_.conservativeResizeLike(Matrix::Zero(size + krylov_starts, size));
    for (Index j = done; j < size; ++j) {
      problem_.apply(vectors_.col(j), vectors_.col(j + krylov_starts));
      projected_.col(j).head(j + krylov_starts + 1) = orthonormalise(j + krylov_starts);
    }
  }

  /// Nothing, if the basis is too small to give them accurately.
  [[nodiscard]] std::optional<std::vector<Root>> lowest_roots(int count) const {
    const Index size = projected_.cols();
    const auto pairs = general_eigenpairs(projected_.topRows(size));
    std::vector<Index> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Index i) { return -std::norm(pairs.values[i]); });
    // A shaft's own damping heaps up overdamped roots, past which no mode swings for long.
    constexpr int most_overdamped = 40;
    int overdamped = 0;
    std::vector<Root> roots;
    for (const Index i : order) {
      const Phasor eigenvalue = root_shift + 1.0 / pairs.values[i];
      if (eigenvalue.imag() < 0) continue;
      const double residual = projected_.bottomRows(krylov_starts).lazyProduct(pairs.vectors.col(i)).norm();
      const bool is_accurate = residual <= root_tolerance * std::abs(pairs.values[i]) || is_complete();
      const bool is_overdamped = !swings(eigenvalue) && eigenvalue.real() < 0;
      if (!is_accurate && !is_overdamped) return std::nullopt;
      if (is_accurate) roots.push_back({eigenvalue, problem_.shape(vectors_, pairs.vectors.col(i))});
      if (swings(eigenvalue) && --count == 0) return roots;
      if (is_overdamped && ++overdamped >= most_overdamped) return roots;
    }
    return is_complete() ? std::optional(roots) : std::nullopt;
  }

 private:
  /// Gram-Schmidt, twice over. Returns the old column in terms of the new basis.
  Vector orthonormalise(Index column) {
    auto fresh = vectors_.col(column);
    const auto earlier = vectors_.leftCols(std::min(column, vectors_.rows()));
    Vector parts = Vector::Zero(column + 1);
    for (int pass = 0; pass < 2; ++pass) {
      const Vector along = earlier.transpose() * fresh;
      fresh.noalias() -= earlier * along;
      parts.head(along.size()) += along;
    }
    parts[column] = fresh.norm();
    fresh.normalize();
    return parts;
  }

  InverseProblem& problem_;
  Matrix vectors_;
  Matrix projected_;
};

}  // namespace

std::vector<Root> RootFinder::lowest(const Equations<BandMatrix>& equations, int count) {
  InverseProblem problem(equations);
  KrylovBasis basis(problem);
  const Index most = 12 * count + 300;
  for (basis_size_ = std::max<Index>(basis_size_, 3 * count + 10); basis_size_ < most;
       basis_size_ += 2 * (basis_size_ / 16 + 1)) {
    basis.grow_to(basis_size_);
    if (auto roots = basis.lowest_roots(count)) return *std::move(roots);
  }
  throw CannotAnswer(code::out_of_range,
                     "so many of the rotor's motions are overdamped that its modes cannot be told apart: ask "
                     "for fewer modes, or check the size of the shaft's own damping");
}

}  // namespace heavyspot
