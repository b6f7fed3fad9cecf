#include "balance/amplitude_only/amplitude_fit.h"

#include <algorithm>
#include <random>
#include <vector>

#include "balance/solve/cholesky.h"
#include "balance/solve/span.h"
#include "core/units.h"

namespace heavyspot::amplitude_only {
namespace {

constexpr int random_starts = 24;
/// Another minimum is a rival if its χ² is within this of the best, in units of the best's own misfit.
constexpr double rival_margin = 6;
/// It matters if it differs by more than this share.
constexpr double rival_distance = 0.3;

ComplexVector vectors_at(const Amplitudes& data, const ComplexVector& values) {
  return Residuals{data.weights, ComplexVector::Constant(data.values.size(), values(0))}.at(
      values.tail(values.size() - 1));
}

Vector misses_at(const Amplitudes& data, const ComplexVector& values) {
  return (vectors_at(data, values).cwiseAbs() - data.values).cwiseQuotient(data.errors);
}

/// Of the misses, by the interleaved parts of the values. The as-found phase is held, so its column is zero.
Matrix jacobian_at(const Amplitudes& data, const ComplexVector& values) {
  const ComplexVector vectors = vectors_at(data, values);
  Matrix jacobian(vectors.size(), 2 * values.size());
  for (Index k = 0; k < vectors.size(); ++k) {
    const std::complex<double> slope = std::polar(1 / data.errors(k), std::arg(vectors(k)));
    jacobian.row(k) << slope.real(), 0, interleaved(slope * data.weights.row(k).adjoint()).transpose();
  }
  return jacobian;
}

Matrix factored_normal(const Matrix& jacobian, double damping) {
  Matrix normal = jacobian.transpose().lazyProduct(jacobian);
  normal.diagonal().array() += damping * normal.trace();
  factor_semidefinite(normal);
  return normal;
}

/// Levenberg and Marquardt's method.
AmplitudeFit descend(const Amplitudes& data, ComplexVector values) {
  Vector misses = misses_at(data, values);
  double damping = 1e-3;
  for (int count = 0; count < 200; ++count) {
    const Matrix jacobian = jacobian_at(data, values);
    Vector step = -jacobian.transpose() * misses;
    solve_factored(factored_normal(jacobian, damping), step);
    if (step.norm() < 1e-10) break;
    const Vector moved = misses_at(data, values + paired(step));
    const bool is_better = moved.squaredNorm() < misses.squaredNorm();
    damping = is_better ? std::max(damping / 5, 1e-12) : damping * 10;
    if (!is_better) continue;
    values += paired(step);
    misses = moved;
  }
  return {.values = values(0).real() < 0 ? -values : values, .misfit = misses.squaredNorm()};
}

/// amplitude² = a² + Σ (2 a Re(h w) + |h|² |w|²) is linear in a², a h and |h|², with one plane loaded at a
/// time.
ComplexVector start_from_squares(const Amplitudes& data) {
  const Index planes = data.weights.cols();
  Residuals squares{ComplexMatrix::Ones(data.values.size(), 3 * planes + 1),
                    -data.values.cwiseAbs2().cast<std::complex<double>>()};
  squares.matrix.middleCols(1, planes) = data.weights;
  squares.matrix.middleCols(1 + planes, planes) = data.weights.conjugate();
  squares.matrix.rightCols(planes) = data.weights.cwiseProduct(data.weights.conjugate());
  const ComplexVector products = least_squares(squares).x.head(planes + 1);
  const double as_found = std::sqrt(std::max(products(0).real(), 1e-4));
  ComplexVector values = products / as_found;
  values(0) = as_found;
  return values;
}

Matrix covariance_at(const Amplitudes& data, const ComplexVector& values) {
  // The damping makes whatever the runs leave open very uncertain, and not undefined.
  const Matrix lower = factored_normal(jacobian_at(data, values), 1e-10);
  Matrix covariance = Matrix::Zero(lower.rows(), lower.cols());
  for (Index j = 0; j < lower.cols(); ++j) {
    Vector column = Vector::Unit(lower.rows(), j);
    solve_factored(lower, column);
    if (j != 1) covariance.col(j) = column;
  }
  return covariance;
}

}  // namespace

AmplitudeFit fit_amplitudes(const Amplitudes& data) {
  std::vector<AmplitudeFit> fits{descend(data, start_from_squares(data))};
  fits.push_back(descend(data, fits.front().values.conjugate()));
  std::mt19937_64 engine(1);
  std::uniform_real_distribution<double> share;
  for (int count = 0; count < random_starts; ++count) {
    ComplexVector start = fits.front().values;
    start(0) = share(engine);
    const Index plane = 1 + count % data.weights.cols();
    start(plane) = std::polar(share(engine), 0.0);
    start(plane) *= std::polar(1.0, two_pi * share(engine));
    fits.push_back(descend(data, start));
  }
  AmplitudeFit best = std::ranges::min(fits, {}, &AmplitudeFit::misfit);
  const Index spare = std::max<Index>(1, data.values.size() - 2 * data.weights.cols() - 1);
  best.is_ambiguous = std::ranges::any_of(fits, [&](const AmplitudeFit& other) {
    const ComplexVector& values = best.values;
    // Compared by coefficient over as-found, which decides the correction.
    const double distance = (other.values * values(0) - values * other.values(0)).norm();
    return other.misfit < best.misfit + rival_margin * std::max(1.0, best.misfit / spare) &&
           distance >
               rival_distance * std::abs(other.values(0)) * values.tail(values.size() - 1).norm() + 1e-6;
  });
  best.covariance = covariance_at(data, best.values);
  best.fitted = vectors_at(data, best.values).cwiseAbs();
  return best;
}

}  // namespace heavyspot::amplitude_only
