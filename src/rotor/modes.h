#pragma once

#include <string>
#include <vector>

#include "rotor/orbit.h"
#include "rotor/roots.h"

namespace heavyspot {

namespace code {
inline constexpr Code unstable{"unstable"};
}

inline constexpr int most_modes = 60;

enum class Whirl { forward, backward, mixed };
inline const std::vector<std::string> whirl_names{"forward", "backward", "mixed"};

struct Mode {
  Phasor eigenvalue;
  /// The orbit of each node, then of each pedestal. The largest has a major axis of 1 and starts on it.
  std::vector<Orbit> shape;
  /// The forward circles' part of the squared size of the nodes' orbits: 0.5 for motion in a plane.
  double forward_share = 0;

  /// Damped, rad/s.
  [[nodiscard]] double frequency() const { return eigenvalue.imag(); }
  [[nodiscard]] double log_dec() const { return 0 - two_pi * eigenvalue.real() / eigenvalue.imag(); }
  [[nodiscard]] double damping_ratio() const { return 0 - eigenvalue.real() / std::abs(eigenvalue); }
  [[nodiscard]] bool is_unstable() const { return eigenvalue.real() > 0; }
  [[nodiscard]] Whirl whirl() const;
};

struct ModeSet {
  double speed = 0;
  std::vector<Mode> modes;              ///< By rising damped frequency; a repeated one is there twice
  std::vector<Mode> nearly_overdamped;  ///< Those among them that hardly swing. They are not counted.
  bool diverges = false;                ///< Some motion grows without oscillating, as in buckling
};

/// Finds modes at one speed after another. Each thread needs its own. The model must outlive it.
class ModeFinder {
 public:
  explicit ModeFinder(const RotorModel& model) : model_(model) {}

  /// The `count` modes of lowest undamped frequency |λ|, if the model has so many.
  [[nodiscard]] ModeSet at(double speed, int count);
  /// All the modes whose undamped frequency is below `frequency`, within these limits on their number.
  [[nodiscard]] ModeSet up_to(double frequency, double speed, int least_count, int most_count);

 private:
  const RotorModel& model_;
  Equations<BandMatrix> equations_;
  RootFinder roots_;
};

/// A model whose mesh is converged for the lowest `count` modes at `speed`.
[[nodiscard]] RotorModel model_for_modes(const Rotor& rotor, double speed, int count);

/// A warning if some motion grows.
[[nodiscard]] Warnings check_stability(const ModeSet& set);

/// The same for the lowest such speed, from up to 20 modes below twice the top speed at several speeds across
/// a range.
[[nodiscard]] Warnings check_stability(const RotorModel& model, double least_speed, double most_speed);

}  // namespace heavyspot
