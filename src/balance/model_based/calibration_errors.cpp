#include "balance/model_based/calibration_errors.h"

#include <cmath>

#include "balance/sensitivity.h"

namespace heavyspot {

double CalibrationErrors::of_size(std::size_t sensors) const {
  return std::hypot(mass, gain / std::sqrt(sensors));
}

double CalibrationErrors::of_angle(std::size_t sensors) const {
  return std::hypot(phase, sensor_angle / std::sqrt(sensors));
}

void add_calibration_errors(const CalibrationErrors& errors, std::size_t sensors, Sensitivity& machine) {
  for (const Phasor change : {Phasor(errors.of_size(sensors), 0), Phasor(0, errors.of_angle(sensors))}) {
    ComplexMatrix& error = machine.shared_errors.emplace_back(
        ComplexMatrix::Zero(machine.influence.rows(), 1 + machine.influence.cols()));
    error.rightCols(machine.influence.cols()) = change * machine.influence;
  }
}

}  // namespace heavyspot
