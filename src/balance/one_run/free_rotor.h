#pragma once

#include <vector>

#include "balance/one_run/steady_runs.h"
#include "rotor/response.h"

namespace heavyspot::one_run {

/// The rotor file's values that may be wrong, each as the logarithm of a factor; and `drag`, the damping
/// force on the rotor that the file leaves out, as a share of its inertia force. Each disc's own factor
/// follows.
enum Doubt { all_masses, bending, housings, drag, first_disc };

/// The rotor in one run, cut free of what its force sensors stand on. Damped springs stand in there, and
/// unknown forces make up for them, so the real supports need be neither known nor linear.
///
/// Its loads are the unbalance at each site, then a forward and a backward force at each cut. Its outputs are
/// each of the job's sensors, then the motion under each sensor of force in that sensor's direction.
class FreeRotor {
 public:
  FreeRotor(const model_based::Setup& setup, const SteadyRun& run, const std::vector<double>& sites,
            const Vector& doubts);
  FreeRotor(const FreeRotor&) = delete;
  FreeRotor& operator=(const FreeRotor&) = delete;

  /// Outputs × loads.
  [[nodiscard]] const ComplexMatrix& outputs() const { return outputs_; }
  /// Outputs × doubts: the derivatives under `loads`.
  [[nodiscard]] ComplexMatrix by_doubts(const ComplexVector& loads) const;

  /// How large each force at a cut is likely to be.
  [[nodiscard]] static Vector likely_forces(const model_based::Setup& setup, const SteadyRun& run);

 private:
  [[nodiscard]] ComplexVector read(const ComplexVector& motion) const;
  [[nodiscard]] ComplexVector force_of(const std::vector<Lump>& lumps, const ComplexVector& motion) const;

  double speed_;
  RotorModel model_;
  SteadySolver solver_;
  std::vector<std::vector<Tap>> taps_;  ///< Of each output
  ComplexMatrix motions_;               ///< A column for each load
  ComplexMatrix outputs_;
};

/// The rotor with its doubts applied and a stiffness in every support. The springs under the force sensors
/// are the caller's to replace.
[[nodiscard]] Rotor doubted_rotor(const model_based::Setup& setup, const SteadyRun& run,
                                  const Vector& doubts);

[[nodiscard]] MeshOptions mesh_for(const model_based::Setup& setup, const SteadyRun& run);

/// Gives the supports under a bearing these coefficients between them.
void set_under(Rotor& rotor, double position, const Coefficients& coefficients);

}  // namespace heavyspot::one_run
