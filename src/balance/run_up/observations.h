#pragma once

#include <optional>
#include <vector>

#include "balance/model_based/setup.h"
#include "balance/run_up/timeline.h"
#include "rotor/resonances.h"

namespace heavyspot::run_up {

/// One sensor in one passage.
struct Trace {
  std::size_t sensor = 0;
  Pickup pickup;  ///< It reads what was recorded, which may not be what the job shows
  Index first_row = 0;
};

/// A recording, or readings at one steady speed.
struct Passage {
  std::size_t run = 0;
  std::vector<Trace> traces;
  std::optional<Pace> pace;     ///< Absent if steady
  std::vector<Window> windows;  ///< Over the turns
  std::vector<double> speeds;   ///< The mean in each window

  [[nodiscard]] Index first_row() const { return traces.front().first_row; }
  [[nodiscard]] Index rows() const { return std::ssize(traces) * std::ssize(speeds); }
  /// With steps of `step` τ.
  [[nodiscard]] Timeline timeline(double step) const;
};

/// All that a job measured, smoothed to a row for each window of each trace.
class Observations {
 public:
  /// `width` is the windows' standard deviation, in τ. Throws CannotAnswer if there is nothing to fit.
  Observations(const Job& job, const model_based::Setup& setup, double width);

  std::vector<Passage> passages;
  ComplexVector values;  ///< SI, less the runout that the job gives
  Vector weights;        ///< One over the standard deviation of a row's real or imaginary part
  std::vector<std::size_t> sensor_of;
  double expected_squares = 0;  ///< What noise alone adds to the sum of the squares of the weighted rows
  Index traces = 0;

  /// Weights each column, and takes from it what could be runout.
  void whiten(Eigen::Ref<ComplexMatrix> columns) const;
  /// The runout in a misfit.
  [[nodiscard]] ComplexVector runout_in(const ComplexVector& misfit) const;

  [[nodiscard]] SpeedRange swept() const;
  /// Of the largest vector, as a displacement.
  [[nodiscard]] double largest_swing() const { return largest_swing_; }

 private:
  struct Measured;
  void set_rows(const Job& job, const std::vector<Measured>& rows);

  ComplexVector runout_;  ///< What one standard deviation of its sensor's runout adds to a weighted row
  std::vector<double> runout_power_;  ///< Its squared size over each sensor's rows
  double largest_swing_ = 0;
};

/// Whether the fit can use the sensor: one of force depends on the supports that are being fitted.
[[nodiscard]] bool is_fitted(const Sensor& sensor);

}  // namespace heavyspot::run_up
