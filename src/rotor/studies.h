#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rotor/campbell.h"
#include "rotor/resonances.h"
#include "rotor/transient.h"

// Each analysis from a rotor to its result, with a mesh made for it and the warnings that go with it.
namespace heavyspot {

/// A plane or a sensor, for drawings and as the default place of results.
struct Marker {
  std::string name;
  double position = 0;
  std::optional<double> direction;
};

struct RotorLayout {
  Rotor rotor;
  std::vector<Marker> planes;
  std::vector<Marker> sensors;

  /// The sensors' positions, or else the discs', or else the middle of the bearing span.
  [[nodiscard]] std::vector<double> usual_stations() const;
};

struct ModeStudy {
  Rotor rotor;
  std::vector<double> nodes;
  ModeSet set;
  Warnings warnings;
};
/// The `count` modes of lowest damped frequency, and among them any that are nearly overdamped.
[[nodiscard]] ModeStudy study_modes(const Rotor& rotor, double speed, int count);

struct CampbellStudy {
  std::string title;
  Campbell diagram;
  double order = 1;
  std::vector<CriticalSpeed> criticals;
  Warnings warnings;
};
/// With no `count`, at least six modes and enough to hold every critical speed. The speeds must rise.
[[nodiscard]] CampbellStudy study_campbell(const Rotor& rotor, const std::vector<double>& speeds,
                                           std::optional<int> count, double order,
                                           const Progress& progress = {});

/// The unbalances that drive the rotor, and where its motion is wanted.
struct Excitation {
  std::vector<PointUnbalance> unbalances;
  std::vector<double> stations;
};

struct ResponseStudy {
  std::string title;
  UnbalanceResponse response;
  std::vector<Resonance> resonances;
  std::optional<SpeedRange> operating;
  Warnings warnings;
};
[[nodiscard]] ResponseStudy study_response(const Rotor& rotor, const std::vector<double>& speeds,
                                           const Excitation& excitation, std::optional<SpeedRange> operating,
                                           const Progress& progress = {});

struct TransientStudy {
  std::string title;
  Transient transient;
  Warnings warnings;
};
[[nodiscard]] TransientStudy study_transient(const Rotor& rotor, const SpeedHistory& history,
                                             const Excitation& excitation, const TransientOptions& options,
                                             const Progress& progress = {});

}  // namespace heavyspot
