#include "balance/influence/row_fit.h"

#include "balance/influence/reading_noise.h"
#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot::influence {
namespace {

/// A machine's coefficients drift between jobs by this share, in each of the real and imaginary parts.
constexpr double drift_of_saved = 0.05;

/// One equation a run: [1, w₁, w₂, …].
ComplexMatrix run_equations(const RowData& data) {
  const auto planes = static_cast<Index>(data.observations.front().run->weights.size());
  ComplexMatrix design = ComplexMatrix::Ones(static_cast<Index>(data.observations.size()), planes + 1);
  for (Index k = 0; k < design.rows(); ++k) {
    for (Index p = 0; p < planes; ++p) design(k, p + 1) = data.observations[k].run->weights[p];
  }
  return design;
}

}  // namespace

std::optional<std::size_t> undetermined_plane(const RowData& data) {
  if (data.saved) return std::nullopt;
  const ComplexMatrix design = run_equations(data);
  Span span(design.rows(), design.cols());
  for (Index j = 0; j < design.cols(); ++j) {
    span.include(design.col(j));
    if (span.size() == j) return j - 1;
  }
  return std::nullopt;
}

RowFit fit_row(const Job& job, const RowData& data) {
  const auto planes = static_cast<Index>(job.planes.size());
  const auto runs = static_cast<Index>(data.observations.size());
  const Index equations = runs + (data.saved ? planes : 0);
  ComplexMatrix design = ComplexMatrix::Zero(equations, planes + 1);
  ComplexVector known(equations);
  Vector variance(equations);

  const ReadingNoise noise = reading_noise(data, job.repeatability);
  design.topRows(runs) = run_equations(data);
  variance.head(runs) = noise.total;
  for (Index k = 0; k < runs; ++k) known(k) = data.observations[k].reading->value;
  for (Index p = 0; runs + p < equations; ++p) {
    const Sensitivity& saved = *job.coefficients;
    design(runs + p, p + 1) = 1;
    known(runs + p) = saved.influence(*data.saved, p);
    const double size =
        std::max({std::abs(known(runs + p)), saved.influence.row(*data.saved).norm() / 10, 1e-30});
    variance(runs + p) =
        saved.row_covariance[*data.saved](2 * p + 2, 2 * p + 2) + square(drift_of_saved * size);
  }

  // With the equations scaled to unit variance as Q R, the estimate is R⁻¹ Qᴴ times the scaled readings.
  const Vector scale = variance.cwiseSqrt().cwiseInverse();
  Span span(equations, planes + 1);
  for (Index j = 0; j <= planes; ++j) span.add(span.split(scale.asDiagonal() * design.col(j)));
  const ComplexMatrix gain = span.recipe().lazyProduct(span.basis().adjoint());

  RowFit fit;
  fit.values = gain.lazyProduct(ComplexVector(scale.asDiagonal() * known));
  fit.covariance = 2 * gain.lazyProduct(gain.adjoint());
  fit.measured_variance =
      2 * gain.leftCols(runs).cwiseAbs2().lazyProduct(noise.measured.cwiseQuotient(noise.total));
  fit.misfit = (scale.asDiagonal() * (known - design.lazyProduct(fit.values))).squaredNorm();
  fit.spare_equations = 2 * (equations - planes - 1);
  return fit;
}

}  // namespace heavyspot::influence
