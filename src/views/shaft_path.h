#pragma once

#include <array>

#include "balance/geometry.h"
#include "signal/probe_orbit.h"
#include "views/subject.h"

// Places are x + iy in the signals' unit, and the shaft turns from +x towards +y.
namespace heavyspot::views {

struct Probes {
  ProbePair pair;
  bool are_assumed = false;          ///< Nobody gave their directions, so forwards may be backwards
  std::optional<Rotation> rotation;  ///< As the viewer sees it, if +y is known to be up
};

/// The directions given, else the recording's, else x and y with a warning. Throws unless the subject's two
/// signals are in one unit and the directions span the plane.
[[nodiscard]] Probes probes_of(Subject& subject, const std::optional<Probes>& given);

/// The 1X motion is F e^{iθ} + B e^{−iθ}.
struct Ellipse {
  Phasor forward;
  Phasor backward;
  std::vector<Phasor> path;  ///< From the key-phase mark

  [[nodiscard]] double major() const { return 2 * (std::abs(forward) + std::abs(backward)); }
  [[nodiscard]] double minor() const { return 2 * std::abs(std::abs(forward) - std::abs(backward)); }
  /// Of the major axis, from +x: 0 to π.
  [[nodiscard]] double tilt() const {
    return radians(wrap_degrees(degrees(std::arg(forward * backward)))) / 2;
  }
};

struct Orbit {
  std::optional<Speed> speed;
  std::vector<double> times_s;
  std::vector<Phasor> path;        ///< About its mean
  std::vector<std::size_t> marks;  ///< The points at which the key-phase fired
  double farthest = 0;             ///< From the mean
  std::optional<Ellipse> first_order;
};

[[nodiscard]] Orbit orbit_of(const Subject& subject, const Probes& probes, std::size_t turns);

struct CentrelineOptions {
  std::optional<std::array<double, 2>> rest;  ///< The raw numbers of the two channels at rest
  std::optional<Length> clearance;            ///< Across the bearing
};

struct Centreline {
  struct Place {
    double time_s = 0;
    std::optional<Speed> speed;
    Phasor at;  ///< From where the shaft rests
  };

  std::vector<Place> places;
  std::optional<std::size_t> origin;  ///< The place taken for rest, unless the readings there were given
  std::size_t running = 0;            ///< The fastest, or the last
  std::optional<double> radial_clearance;
  Warnings warnings;

  /// From the bearing's centre, in radial clearances. The shaft rests at the bottom.
  [[nodiscard]] Phasor in_bearing(Phasor at) const { return at / radial_clearance.value() - Phasor(0, 1); }
};

[[nodiscard]] Centreline centreline_of(const Subject& subject, const Probes& probes,
                                       const CentrelineOptions& options);

}  // namespace heavyspot::views
