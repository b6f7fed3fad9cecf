#pragma once

#include <optional>
#include <vector>

#include "balance/one_run/gaussian.h"
#include "balance/one_run/sites.h"

namespace heavyspot::one_run {

struct FitInput {
  const Job& job;
  const model_based::Setup& setup;
  std::vector<SteadyRun> runs;
  Prior prior = Prior::flexible;
  double bending_error = 0;
};

/// The likeliest unbalance, support forces, sensor errors and errors of the rotor file, by Gauss-Newton. One
/// run leaves the errors near zero and carries them into the covariance; a run with known weights measures
/// them.
class Fit {
 public:
  explicit Fit(FitInput input);

  [[nodiscard]] const FitInput& input() const { return input_; }
  [[nodiscard]] const std::vector<double>& sites() const { return sites_.positions; }
  /// As found, at each site.
  [[nodiscard]] const ComplexVector& unbalance() const { return unbalance_; }
  /// A column for each independent error of `map` × unbalance.
  [[nodiscard]] ComplexMatrix errors_of(const ComplexMatrix& map) const;
  [[nodiscard]] const Vector& doubts() const { return doubts_; }

  /// χ², with about `freedom` degrees of it.
  [[nodiscard]] double cost() const { return cost_; }
  [[nodiscard]] double freedom() const;
  /// What the readings alone say of the shaft's stiffness, as the logarithm of a factor on the file's.
  struct Bending {
    double value = 0;
    double deviation = HUGE_VAL;
    double surprise =
        0;  ///< How many standard deviations it lies from the file's, counting the errors of both
  };
  [[nodiscard]] Bending measured_bending() const;

  /// A run's loads and its `FreeRotor` outputs.
  [[nodiscard]] ComplexVector loads(std::size_t run) const;
  [[nodiscard]] const ComplexMatrix& outputs(std::size_t run) const { return states_[run].outputs; }
  /// The change in a run's readings, over that in one of the doubts.
  [[nodiscard]] ComplexVector by_doubt(std::size_t run, Index doubt) const;
  /// Loads × sensors: the loads that a run's readings alone imply, with the fitted errors taken as right.
  [[nodiscard]] ComplexMatrix loads_by_readings(std::size_t run) const;

 private:
  struct RunState {
    Vector likely_forces;
    ComplexVector forces;
    ComplexMatrix outputs;
    ComplexMatrix by_doubts;
  };
  struct Columns;

  /// Returns how far the unknowns on which the equations depend have moved.
  double step();
  void linearise(std::size_t run, const Columns& at, Eigen::Ref<Matrix> effects, Eigen::Ref<Vector> data);
  [[nodiscard]] double typical_unbalance() const;
  [[nodiscard]] Phasor correction(std::size_t sensor) const { return std::exp(-sensor_errors_(sensor)); }

  FitInput input_;
  Sites sites_;
  Vector likely_doubts_;
  double size_;  ///< Of a plane's unbalance, typically: each of its real and imaginary parts
  std::vector<RunState> states_;
  ComplexVector unbalance_;
  Vector doubts_;
  ComplexVector sensor_errors_;  ///< Logarithms of each sensor's gain and turn
  LinearGaussian last_step_{Matrix()};
  double cost_ = 0;
};

}  // namespace heavyspot::one_run
