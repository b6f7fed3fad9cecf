#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "linkage/dynamics.h"

// What one trial teaches the next.
namespace heavyspot::linkage {

/// The paper's two laws feed forward the last trial's whole torque. Model-inverse learning also takes off the
/// torque that, by the model, went into the last trial's error.
enum class Law { model_inverse, pd, exponential_d };
inline const std::vector<std::string> law_names{"model-inverse", "pd", "exponential-d"};

/// A zero-phase low-pass with the gain 1 / (1 + (f / cutoff)⁴) of a second-order Butterworth filter run both
/// ways. It is solved as a smoothing problem, so that its ends need no padding.
[[nodiscard]] std::vector<Joints> low_passed(std::vector<Joints> samples, double cutoff_over_rate);

/// A filter that keeps 60 harmonics of the crank's speed, if the rate allows.
[[nodiscard]] double usual_cutoff(double period, double rate);

class FeedForward {
 public:
  /// `wanted` is the motion midway through each interval, over which one torque is held. Throws CannotAnswer
  /// if the chain cannot take it.
  FeedForward(const Mechanism& links, const Dynamics& model, std::vector<Jet<Joints>> wanted,
              double interval);

  /// The model's torque for the wanted motion.
  [[nodiscard]] const std::vector<Joints>& modelled() const { return modelled_; }

  /// How a record begins. A trial that starts with no error and no error in speed may be mirrored there,
  /// which lets the filter keep the first acceleration.
  enum class Start { in_motion, on_the_cam };

  /// For model-inverse learning, ID(wanted) + Q[torque - ID(actual)], where ID is the model's inverse
  /// dynamics and Q the filter. `errors` are at the start of each interval.
  [[nodiscard]] std::vector<Joints> next(Law law, std::vector<Joints> errors, std::span<const Joints> torques,
                                         std::optional<double> cutoff_hz, Start start) const;

 private:
  [[nodiscard]] Joints torque_for(const Jet<Joints>& motion) const;

  Mechanism links_;
  Dynamics model_;
  std::vector<Jet<Joints>> wanted_;
  double interval_;
  std::vector<Joints> modelled_;
};

}  // namespace heavyspot::linkage
