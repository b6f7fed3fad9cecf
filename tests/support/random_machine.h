#pragma once

#include <random>
#include <string>

#include "balance/job.h"

namespace heavyspot {

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
  int from(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
  /// Each part is normal, with a standard deviation of 1.
  Phasor phasor() { return {normal_(engine_), normal_(engine_)}; }
  ComplexMatrix matrix(Index rows, Index columns) {
    ComplexMatrix values(rows, columns);
    for (Index k = 0; k < values.size(); ++k) values(k) = phasor();
    return values;
  }

 private:
  std::mt19937 engine_;
  std::normal_distribution<double> normal_;
};

/// One sensor a row, and no errors.
inline Sensitivity machine_of(const ComplexVector& as_found, const ComplexMatrix& influence) {
  Sensitivity machine{.as_found = as_found, .influence = influence};
  for (Index i = 0; i < as_found.size(); ++i)
    machine.rows.push_back({.name = "s" + std::to_string(i), .sensor = i});
  return machine;
}

inline Sensitivity random_machine(Dice& dice, Index rows, Index planes) {
  const ComplexVector as_found = dice.matrix(rows, 1);
  return machine_of(as_found, dice.matrix(rows, planes));
}

/// With the machine's sensors and planes, and no runs.
inline Job job_for(const Sensitivity& machine, Objective objective = Objective::least_squares) {
  Job job{.solve{.objective = objective}};
  for (const Row& row : machine.rows) job.sensors.push_back({.name = row.name, .scale = row.scale});
  for (Index p = 0; p < machine.influence.cols(); ++p)
    job.planes.push_back({.name = std::string(1, 'A' + p)});
  return job;
}

/// Adds a run in which each part of each reading is off by `scatter` of its size.
inline void add_run(Job& job, const Sensitivity& machine, const ComplexVector& weights, Dice& dice,
                    double scatter = 0) {
  Run& run = job.runs.emplace_back();
  run.name = "run " + std::to_string(job.runs.size());
  run.weights.assign(weights.data(), weights.data() + weights.size());
  for (Index i = 0; i < machine.as_found.size(); ++i) {
    Phasor value = machine.as_found(i);
    for (Index p = 0; p < weights.size(); ++p) value += machine.influence(i, p) * weights(p);
    run.readings.emplace_back(Reading{value * (1.0 + scatter * dice.phasor())});
  }
}

/// As found, and then `trial` in each plane in turn.
inline Job job_with_trials(const Sensitivity& machine, Phasor trial, Dice& dice, double scatter = 0) {
  Job job = job_for(machine);
  const Index planes = machine.influence.cols();
  for (Index p = -1; p < planes; ++p) {
    ComplexVector weights = ComplexVector::Zero(planes);
    if (p >= 0) weights(p) = trial;
    add_run(job, machine, weights, dice, scatter);
  }
  return job;
}

}  // namespace heavyspot
