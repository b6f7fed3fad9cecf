#pragma once

#include "rotor/rotor.h"

namespace heavyspot {

inline constexpr Material test_steel{7850, 210e9, 210e9 / 2.6};

inline ShaftSection plain_section(double length, double diameter, double start = 0) {
  return {.name = "shaft", .start = start, .length = length, .diameter = {diameter}, .material = test_steel};
}

inline Support plain_bearing(double position, double stiffness, double damping = 0) {
  return {.name = "bearing", .position = position, .coefficients = isotropic(stiffness, damping)};
}

/// One disc midway between two damped bearings; its critical is near 2900 rpm.
inline Rotor single_disc_rotor() {
  return {.sections = {plain_section(0.46, 0.01)},
          .discs = {{"disc", 0.23, 0.455, 3.26e-4, 1.7e-4}},
          .supports = {plain_bearing(0.03, 1e5, 53), plain_bearing(0.43, 1e5, 53)}};
}

/// Stepped, with an overhung disc, an anisotropic cross-coupled bearing and a bearing on a pedestal.
inline Rotor overhung_rotor() {
  Rotor rotor{
      .sections = {plain_section(0.5, 0.03), plain_section(0.3, 0.024, 0.5)},
      .discs = {{"inner", 0.25, 4, 0.02, 0.011}, {"overhung", 0.8, 3, 0.03, 0.016}},
      .supports = {plain_bearing(0.04, 0), plain_bearing(0.64, 4e6, 300), plain_bearing(0, 1.5e6, 900)},
      .pedestals = {{"stand", {2, 2.5}}}};
  Coefficients film;
  film.stiffness << 8e5, 5e4, -3e4, 1.3e6;
  film.damping << 700, 20, 20, 900;
  rotor.supports[0].coefficients = film;
  rotor.supports[1].on = 0;
  rotor.supports[2].carries = 0;
  return rotor;
}

}  // namespace heavyspot
