#include "balance/known_unbalance.h"

#include <cmath>

#include "balance/solve/cholesky.h"
#include "balance/solve/span.h"

namespace heavyspot {
namespace {

/// A plane's own row weighs this much beside the largest effect on the sensors. They may see the planes as
/// much alike, but the unbalance in each is known all the same.
constexpr double plane_row_share = 0.4;

Row sensor_row(const Job& job, std::size_t s) {
  const Run& run = job.runs.front();
  const Sensor& sensor = job.sensors[s];
  return {.name = sensor.name,
          .sensor = s,
          .condition = run.condition,
          .speed = run.readings[s].value().speed,
          .scale = sensor.scale,
          .importance = sensor.importance};
}

/// The row that takes `step` to 1, or towards 0 if the step is lost in its errors.
Eigen::RowVectorXcd along_step(const ComplexVector& step, const KnownUnbalance& known) {
  return step.adjoint() / (step.squaredNorm() + 0.1 * known.errors.squaredNorm());
}

}  // namespace

std::vector<std::size_t> sensors_read(const Job& job, const Run& run) {
  std::vector<std::size_t> sensors;
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    if (run.readings[s] && job.sensors[s].importance > 0) sensors.push_back(s);
  }
  return sensors;
}

ComplexVector vibration_in(const Job& job, const Run& run) {
  ComplexVector values = ComplexVector::Zero(std::ssize(job.sensors));
  for (const std::size_t s : sensors_read(job, run))
    values(s) = run.readings[s].value().value - job.sensors[s].runout;
  return values;
}

Vector sensor_weights(const Job& job) {
  const Index count = std::ssize(job.sensors);
  Sensitivity machine{std::vector<Row>(count, {.importance = 0}), vibration_in(job, job.runs.front()),
                      ComplexMatrix(count, 0)};
  for (const std::size_t s : sensors_read(job, job.runs.front())) machine.rows[s] = sensor_row(job, s);
  return row_weights(machine);
}

ComplexVector weights_in(const Run& run) {
  return ComplexVector::Map(run.weights.data(), std::ssize(run.weights));
}

Matrix split_rows(const ComplexMatrix& matrix) {
  return Matrix::Map(reinterpret_cast<const double*>(matrix.data()), 2 * matrix.rows(), matrix.cols());
}

ComplexMatrix independent_errors(Matrix covariance) {
  factor_semidefinite(covariance);
  ComplexMatrix errors(covariance.rows() / 2, covariance.cols());
  for (Index k = 0; k < errors.cols(); ++k) errors.col(k) = paired(covariance.col(k));
  return errors;
}

double doubtful_share(const Job& job, const KnownUnbalance& known) {
  const Vector weights = sensor_weights(job);
  return (weights.asDiagonal() * known.influence.lazyProduct(known.vibration_errors).eval()).norm() /
         weights.cwiseProduct(vibration_in(job, job.runs.front())).norm();
}

Sensitivity sensitivity_of(const Job& job, const KnownUnbalance& known) {
  const Run& first = job.runs.front();
  const std::vector<std::size_t> sensors = sensors_read(job, first);
  const Index planes = known.as_found.size();
  const Index count = std::ssize(sensors);

  // The least change that makes the rough influence give the first run's readings from its unbalance.
  const ComplexVector in_first = known.as_found + weights_in(first);
  const ComplexVector readings = vibration_in(job, first);
  const ComplexVector miss = readings - known.left - known.influence.lazyProduct(in_first);
  const ComplexMatrix influence = known.influence + miss.lazyProduct(along_step(in_first, known));

  Sensitivity machine{.as_found = ComplexVector(count + planes),
                      .influence = ComplexMatrix(count + planes, planes)};
  const ComplexVector as_found = readings - influence.lazyProduct(weights_in(first));
  for (Index i = 0; i < count; ++i) {
    machine.rows.push_back(sensor_row(job, sensors[i]));
    machine.as_found(i) = as_found(sensors[i]);
    machine.influence.row(i) = influence.row(sensors[i]);
  }
  const double largest_effect = (sensor_weights(job).asDiagonal() * influence).colwise().norm().maxCoeff();
  for (const Plane& plane : job.planes) {
    machine.rows.push_back(
        {.kind = Row::Kind::plane_unbalance,
         .name = "plane " + plane.name,
         .scale{job.conventions.mass_unit},
         .importance = plane_row_share * largest_effect * known.as_found.norm() / std::sqrt(planes)});
  }
  machine.as_found.tail(planes) = known.as_found;
  machine.influence.bottomRows(planes).setIdentity();

  // The last run was measured, so the vibration's error grows from nothing there to the whole at the
  // correction.
  const ComplexVector last = weights_in(job.runs.back());
  Eigen::RowVectorXcd growth(planes + 1);
  growth.tail(planes) = along_step(-known.as_found - last, known);
  growth(0) = 1.0 + growth.tail(planes).transpose().cwiseProduct(known.as_found).sum();
  const ComplexMatrix effects = machine.influence.topRows(count).lazyProduct(known.vibration_errors);
  for (Index k = 0; k < known.errors.cols(); ++k) {
    ComplexMatrix& error =
        machine.shared_errors.emplace_back(ComplexMatrix::Zero(count + planes, planes + 1));
    error.topRows(count) = effects.col(k).lazyProduct(growth);
    error.col(0).tail(planes) = known.errors.col(k);
  }
  return machine;
}

}  // namespace heavyspot
