#include "balance/amplitude_only/estimate.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/amplitude_only/amplitude_fit.h"
#include "balance/influence/reading_noise.h"
#include "balance/influence/speed_check.h"
#include "balance/influence/trial_check.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::amplitude_only {
namespace {

using influence::RowData;

constexpr Code circles_miss{"circles-miss"};
constexpr double notable_misfit = 0.08;

/// With every reading as a vector at 0°, the influence method's checks and noise model apply.
Job without_phases(Job job) {
  if (job.coefficients)
    throw BadInput(code::bad_value,
                   "saved coefficients need phase: remove them, or use method = \"influence\"");
  for (const Sensor& sensor : job.sensors) {
    if (sensor.runout == 0.0) continue;
    throw BadInput(code::bad_value,
                   fmt::format("the runout of sensor {} cannot be subtracted without phase: remove it, or "
                               "use method = \"influence\"",
                               in_quotes(sensor.name)));
  }
  for (Run& run : job.runs) {
    for (auto& reading : run.readings) {
      if (!reading) continue;
      reading->value = std::abs(reading->value);
      reading->has_phase = true;
    }
  }
  return job;
}

void require_three_positions(const Job& job, const RowData& data) {
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    std::vector<Phasor> tried{0};
    for (const auto& [run, reading] : data.observations) {
      const Phasor weight = run->weights[p];
      if (std::ranges::none_of(
              tried, [&](Phasor other) { return std::abs(other - weight) <= 1e-6 * std::abs(weight); }))
        tried.push_back(weight);
    }
    if (tried.size() > 3) continue;
    throw CannotAnswer(code::not_enough_data, fmt::format("without phase, plane {} needs a trial weight at "
                                                          "three angles, such as 0, 120 and 240, and {} has "
                                                          "readings for {}: take the rest",
                                                          in_quotes(job.planes[p].name),
                                                          influence::describe(data.row), tried.size() - 1));
  }
}

/// The fit of one row, in SI.
AmplitudeFit fit_amplitude_row(const Job& job, const RowData& data) {
  const Index planes = std::ssize(job.planes);
  const Index runs = std::ssize(data.observations);
  Amplitudes scaled{ComplexMatrix(runs, planes), Vector(runs),
                    influence::reading_noise(data, job.repeatability).total.cwiseSqrt()};
  for (Index k = 0; k < runs; ++k) {
    scaled.weights.row(k) = ComplexVector::Map(data.observations[k].run->weights.data(), planes);
    scaled.values(k) = data.observations[k].reading->value.real();
  }
  const double largest = std::max(scaled.values.maxCoeff(), 1e-30);
  scaled.values /= largest;
  scaled.errors /= largest;
  Vector units = Vector::Constant(planes + 1, largest);
  for (Index p = 0; p < planes; ++p) {
    const double heaviest = scaled.weights.col(p).cwiseAbs().maxCoeff();
    scaled.weights.col(p) /= heaviest;
    units(p + 1) /= heaviest;
  }
  AmplitudeFit fit = fit_amplitudes(scaled);
  fit.values = units.asDiagonal() * fit.values;
  fit.fitted *= largest;
  const double excess = std::max(1.0, fit.misfit / std::max<Index>(1, runs - 2 * planes - 1));
  for (Index j = 0; j < fit.covariance.cols(); ++j) {
    for (Index i = 0; i < fit.covariance.rows(); ++i)
      fit.covariance(i, j) *= excess * units(i / 2) * units(j / 2);
  }
  return fit;
}

Findings findings_of(const std::vector<RowData>& rows, const std::vector<AmplitudeFit>& fits,
                     const Vector& scale) {
  Findings findings;
  double misses = 0;
  double sizes = 1e-30;
  for (Index i = 0; i < scale.size(); ++i) {
    const bool is_drawn =
        findings.circles.empty() && scale(i) > 0 && fits[i].values.size() == 2 && fits[i].values(1) != 0.0;
    for (Index k = 0; k < fits[i].fitted.size(); ++k) {
      const auto& [run, reading] = rows[i].observations[k];
      misses += square(scale(i) * (reading->value.real() - fits[i].fitted(k)));
      sizes += square(scale(i) * reading->value.real());
      if (is_drawn)
        findings.circles.push_back(
            {run->name, run->weights[0], std::abs(reading->value / fits[i].values(1))});
    }
  }
  findings.misfit = std::sqrt(misses / sizes);
  return findings;
}

}  // namespace

Estimate estimate(const Job& job) {
  const Job sizes = without_phases(job);
  const std::vector<RowData> rows = influence::gather_rows(sizes);
  if (rows.empty()) throw CannotAnswer(code::not_enough_data, "no sensor has a reading: take a run as found");
  const Index planes = std::ssize(job.planes);
  Sensitivity machine{.as_found = ComplexVector(std::ssize(rows)),
                      .influence = ComplexMatrix(std::ssize(rows), planes)};
  std::vector<AmplitudeFit> fits;
  for (const RowData& data : rows) {
    require_three_positions(job, data);
    influence::check_speeds(sizes, data, machine.warnings);
    const AmplitudeFit& fit = fits.emplace_back(fit_amplitude_row(job, data));
    machine.as_found(std::ssize(machine.rows)) = fit.values(0);
    machine.influence.row(std::ssize(machine.rows)) = fit.values.tail(planes);
    machine.row_covariance.push_back(fit.covariance);
    machine.rows.emplace_back(data.row).has_phase = false;
  }
  // Only the size of the trials' effects is held to account here: their scatter is in the covariance.
  const std::vector<influence::RowFit> unscattered(rows.size(),
                                                   {.measured_variance = Vector::Zero(planes + 1)});
  append(machine.warnings, influence::check_trials(sizes, machine, rows, unscattered));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!fits[i].is_ambiguous || rows[i].row.importance == 0) continue;
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("two quite different unbalances explain the amplitudes of {} equally well: take a run as "
                    "found, and spread the trial angles round the rotor, 120° apart",
                    influence::describe(rows[i].row)));
  }
  Findings findings = findings_of(rows, fits, row_weights(machine));
  if (findings.misfit > notable_misfit) {
    machine.warnings.push_back(
        {circles_miss,
         fmt::format("no unbalance explains the amplitudes to better than {:.0f} %: check the trial "
                     "masses and angles, and that the readings are of 1X alone",
                     100 * findings.misfit)});
  }
  return {std::move(machine), std::move(findings)};
}

}  // namespace heavyspot::amplitude_only
