#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rotor/response.h"
#include "rotor/speed_history.h"

// A machine and its instruments, as the virtual rig simulates them. SI, and angles run with rotation.
namespace heavyspot {

struct RigPlane {
  std::string name;
  double position = 0;
  double radius = 0;
};

struct RigSensor {
  std::string name;
  Unit unit{"um", Dimension::length, 1e-6};  ///< Of its channel; the same dimension as the pickup reads
  Pickup pickup;
  double noise = 0;  ///< rms of each sample
  double offset = 0;
  Phasor runout;        ///< Adds Re(runout e^{iθ}) at every speed
  Phasor second_order;  ///< Adds Re(second_order e^{2iθ})
};

/// A pulse whose leading edge is halfway at θ = 0.
struct RigKeyphase {
  std::string name = "keyphase";
  double angle = 0;  ///< Where the rotor's zero mark points at the edge, from +x
  int pulses_per_turn = 1;
  bool falling = false;  ///< Rests high and dips
  double height = 5;     ///< Volts
  double width = 0.1;    ///< Share of the time from one pulse to the next
  double noise = 0;
  double missing = 0;  ///< The chance that a pulse is lost
  double stray = 0;    ///< The chance of a false pulse after each
};

/// Takes the place of a bearing's linear stiffness: balls in Hertzian contact, carried round by a cage.
struct BallBearing {
  double position = 0;
  int balls = 8;
  double clearance = 0;  ///< Radial; negative for a preload
  /// With no clearance, this force deflects it as far as it would the linear bearing. If absent, an equal
  /// share of the rotor's weight.
  std::optional<double> load;
  double cage_ratio = 0.4;  ///< Cage speed over shaft speed
};

/// The speed wavers by this share of itself.
struct SpeedRipple {
  double share = 0;
  double frequency_hz = 1;
};

struct Rig {
  Rotor rotor;
  std::vector<PointUnbalance> unbalances;  ///< What the machine has as found; angles from the mark
  /// The bend of the shaft at rest, midway between the outer bearings, towards this angle from the mark.
  Phasor bow;
  /// If there are any, the rotor's weight loads them towards −y.
  std::vector<BallBearing> ball_bearings;
  std::vector<RigPlane> planes;
  std::vector<Phasor> weights;  ///< kg in each plane; none if empty

  SpeedHistory speed{{{0, from_rpm(1500).si}}};
  double top_speed = 0;  ///< The most that may be asked for while it runs, if above the history's
  SpeedRipple ripple;

  RigKeyphase keyphase;
  std::vector<RigSensor> sensors;
  double rate_hz = 5120;
  std::optional<double> duration;  ///< Seconds. If absent it never ends, like a live source.
  std::uint64_t seed = 1;

  [[nodiscard]] double fastest() const { return std::max(top_speed, speed.top_speed()); }
};

}  // namespace heavyspot
