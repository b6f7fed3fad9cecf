#pragma once

#include <vector>

#include "balance/run_up/observations.h"
#include "balance/run_up/unbalance_basis.h"

namespace heavyspot::run_up {

/// One model along one timeline, as some sensors see it. It is linear in its causes: the amounts of the
/// unbalance patterns and, for a sweep, of a few loads before the record starts, which leave modes ringing.
/// The rotor, basis and timeline must outlive it.
class Simulation {
 public:
  /// A trace whose `sensor` is none of the job's is read without error.
  Simulation(const AdjustableRotor& rotor, const UnbalanceBasis& basis, Vector x, const Timeline& timeline,
             std::vector<Trace> traces);

  [[nodiscard]] static Index ringing_causes(const Timeline& timeline);

  /// A row for each window of each trace, and a column for each cause.
  [[nodiscard]] ComplexMatrix responses() const;
  /// The rows under these amounts of the causes.
  [[nodiscard]] ComplexVector rows(const ComplexVector& amounts) const;
  /// Their derivatives by the first `count` parameters.
  [[nodiscard]] ComplexMatrix derivatives(const ComplexVector& amounts, Index count) const;

 private:
  [[nodiscard]] std::vector<Load> causes() const;
  [[nodiscard]] Load total(const ComplexVector& amounts) const;
  [[nodiscard]] std::vector<Readout> readouts(double turned_by) const;

  const AdjustableRotor* rotor_;
  const UnbalanceBasis* basis_;
  Vector x_;
  const Timeline* timeline_;
  std::vector<Trace> traces_;
  Dynamics dynamics_;
  Envelope envelope_;
};

}  // namespace heavyspot::run_up
