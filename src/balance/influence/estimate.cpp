#include "balance/influence/estimate.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "balance/influence/speed_check.h"
#include "balance/influence/trial_check.h"
#include "balance/sweep/at_speeds.h"
#include "core/text.h"

namespace heavyspot::influence {
namespace {

constexpr Code reading_unused{"reading-unused"};
constexpr Code runs_disagree{"runs-disagree"};

std::string missing_trial(const Job& job, std::size_t plane) {
  const std::string name = in_quotes(job.planes[plane].name);
  const bool tried = std::ranges::any_of(job.runs, [&](const Run& run) { return run.weights[plane] != 0.0; });
  return fmt::format(
      "{} plane {}: take a run in which only that plane's weight has changed ('heavyspot trial' suggests "
      "one)",
      tried ? "no two runs of one condition show the effect of" : "no run has a trial weight in", name);
}

/// The rows whose runs fix every coefficient. The others are named in a warning.
std::vector<RowData> usable_rows(const Job& job, Warnings& warnings) {
  std::vector<RowData> usable;
  std::string remedy = "no sensor that counts has a reading: take a run as found";
  for (RowData& data : gather_rows(job)) {
    if (data.row.importance > 0) check_speeds(job, data, warnings);
    if (const auto plane = undetermined_plane(data)) {
      remedy = missing_trial(job, *plane);
      warnings.push_back(
          {reading_unused, fmt::format("{} is left out, as its readings do not show the effect of plane {}",
                                       describe(data.row), in_quotes(job.planes[*plane].name))});
    } else {
      usable.push_back(std::move(data));
    }
  }
  if (std::ranges::none_of(usable, [](const RowData& data) { return data.row.importance > 0; })) {
    throw CannotAnswer(code::not_enough_data, remedy);
  }
  return usable;
}

/// The covariance of interleaved real and imaginary parts, for errors with no preferred direction.
Matrix real_covariance(const ComplexMatrix& covariance) {
  Matrix real(2 * covariance.rows(), 2 * covariance.cols());
  for (Index i = 0; i < covariance.rows(); ++i) {
    for (Index j = 0; j < covariance.cols(); ++j) {
      const Phasor half = covariance(i, j) / 2.0;
      real.block<2, 2>(2 * i, 2 * j) << half.real(), -half.imag(), half.imag(), half.real();
    }
  }
  return real;
}

/// χ² for each spare equation: about 1 if the runs agree as well as their noise says.
double disagreement(const std::vector<RowData>& rows, const std::vector<RowFit>& fits) {
  double misfit = 0;
  Index spare = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].row.importance == 0) continue;
    misfit += fits[i].misfit;
    spare += fits[i].spare_equations;
  }
  return spare > 0 ? misfit / spare : 0;
}

}  // namespace

Sensitivity estimate(const Job& job) {
  if (job.coefficients && are_from_sweeps(*job.coefficients)) {
    throw CannotAnswer(
        code::speed_mismatch,
        "the saved coefficients are from sweeps, and these runs are steady: record a run-up or "
        "a coast-down over the same speeds");
  }
  Sensitivity machine;
  const std::vector<RowData> rows = usable_rows(job, machine.warnings);
  std::vector<RowFit> fits;
  fits.reserve(rows.size());
  for (const RowData& data : rows) fits.push_back(fit_row(job, data));
  const double excess = std::max(1.0, disagreement(rows, fits));

  const auto planes = static_cast<Index>(job.planes.size());
  machine.as_found.resize(static_cast<Index>(rows.size()));
  machine.influence.resize(machine.as_found.size(), planes);
  machine.noise_is_measured = true;
  for (Index i = 0; i < machine.as_found.size(); ++i) {
    machine.rows.push_back(rows[i].row);
    machine.as_found(i) = fits[i].values(0) - job.sensors[*rows[i].row.sensor].runout;
    machine.influence.row(i) = fits[i].values.tail(planes).transpose();
    machine.row_covariance.emplace_back(excess * real_covariance(fits[i].covariance));
    machine.noise_is_measured &= !rows[i].saved && fits[i].measured_variance(0) > 0;
  }

  append(machine.warnings, check_trials(job, machine, rows, fits));
  if (std::sqrt(excess) > 5) {
    machine.warnings.push_back(
        {runs_disagree,
         fmt::format("the runs contradict each other by {:.0f} times their noise: check that each "
                     "lists all the weights it carried, at the right angles",
                     std::sqrt(excess))});
  }
  return machine;
}

}  // namespace heavyspot::influence
