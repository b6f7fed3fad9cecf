#pragma once

#include <vector>

#include "core/progress.h"
#include "rotor/model.h"
#include "rotor/orbit.h"
#include "rotor/pickup.h"

namespace heavyspot {

/// U e^{iφ} in kg m, which lies at θ + φ.
struct PointUnbalance {
  double position = 0;
  Phasor amount;
};

[[nodiscard]] std::vector<double> positions_of(const std::vector<PointUnbalance>& unbalances);

/// The force of unbalances is Re(load (Ω² − iα) e^{iθ}).
[[nodiscard]] ComplexVector unbalance_load(const Mesh& mesh, const std::vector<PointUnbalance>& unbalances);

/// Steady motion under forces that turn with the shaft. It keeps its storage from one speed to the next,
/// so each thread needs its own. The model must outlive it.
class SteadySolver {
 public:
  explicit SteadySolver(const RotorModel& model) : model_(model) {}

  void set_speed(double speed);
  /// Q in q = Re(Q e^{iθ}), for the force Re(force e^{iθ}).
  [[nodiscard]] ComplexVector solve(ComplexVector force) const;
  /// Sets the speed, and solves for an `unbalance_load`.
  [[nodiscard]] ComplexVector respond(double speed, const ComplexVector& load);

 private:
  const RotorModel& model_;
  Equations<BandMatrix> equations_;
  BandSolver<Phasor> solver_;
};

struct StationResponse {
  double position = 0;
  std::vector<Orbit> orbits;  ///< One for each speed
};

struct UnbalanceResponse {
  std::vector<double> speeds;
  std::vector<StationResponse> stations;
};

[[nodiscard]] UnbalanceResponse unbalance_response(const RotorModel& model, const std::vector<double>& speeds,
                                                   const std::vector<PointUnbalance>& unbalances,
                                                   const std::vector<double>& stations,
                                                   const Progress& progress = {});

/// The 1X reading of each pickup (rows, SI) for 1 kg m at angle 0 in each plane (columns).
[[nodiscard]] ComplexMatrix influence_coefficients(const RotorModel& model, double speed,
                                                   const std::vector<Pickup>& pickups,
                                                   const std::vector<double>& planes);

}  // namespace heavyspot
