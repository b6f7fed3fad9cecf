#pragma once

#include <string>
#include <vector>

#include "core/units.h"
#include "rotor/mesh.h"

namespace heavyspot {

/// What a sensor of motion follows.
enum class Target {
  shaft,
  housing,   ///< The pedestal of the bearing there; the shaft, if that bearing has none
  relative,  ///< The shaft, seen from that pedestal
};
inline const std::vector<std::string> target_names{"shaft", "housing", "relative"};

/// Probes watch the shaft; sensors of velocity and acceleration sit on a housing.
[[nodiscard]] constexpr Target usual_target(Dimension reads) {
  return reads == Dimension::length ? Target::shaft : Target::housing;
}

/// A sensor as the model sees it.
struct Pickup {
  double position = 0;
  double direction = 0;  ///< Radians from +x, with rotation
  /// Length, velocity, acceleration, or the force of the base on the bearing's housing.
  Dimension reads = Dimension::length;
  Target target = usual_target(reads);

  [[nodiscard]] Eigen::Vector2d along() const { return {std::cos(direction), std::sin(direction)}; }
};

/// A part of a reading: displacement·(x, y) + velocity·(x, y)′ + acceleration·(x, y)″ of one motion.
struct Tap {
  Shape shape;
  Eigen::Vector2d displacement = Eigen::Vector2d::Zero();
  Eigen::Vector2d velocity = Eigen::Vector2d::Zero();
  Eigen::Vector2d acceleration = Eigen::Vector2d::Zero();

  /// The factors on the phasors (X, Y) of a motion at `frequency`.
  [[nodiscard]] Eigen::Vector2cd at(double frequency) const {
    return (displacement - frequency * frequency * acceleration).cast<std::complex<double>>() +
           std::complex<double>(0, frequency) * velocity;
  }
};

/// The bearings at the place nearest to `position`, by their index among the supports. Empty if there is
/// none within a fiftieth of the shaft's length.
[[nodiscard]] std::vector<std::size_t> bearings_at(const Rotor& rotor, double position);

/// The supports whose forces a force sensor at `position` adds up: those that hold the housing there.
[[nodiscard]] std::vector<std::size_t> supports_under(const Rotor& rotor, double position);

/// The parts whose sum is the pickup's reading. Only a force depends on the speed.
[[nodiscard]] std::vector<Tap> taps_of(const Pickup& pickup, const Rotor& rotor, const Mesh& mesh,
                                       double speed);

}  // namespace heavyspot
