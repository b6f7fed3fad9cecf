#pragma once

#include <array>

namespace heavyspot {

struct GaussPoint {
  double at;
  double weight;
};

/// Integrates polynomials up to degree 9 over [0, 1]: a tapered element's highest is 8.
inline constexpr std::array<GaussPoint, 5> gauss_points{{{0.046910077030668004, 0.11846344252809454},
                                                         {0.23076534494715845, 0.23931433524968324},
                                                         {0.5, 0.28444444444444444},
                                                         {0.76923465505284155, 0.23931433524968324},
                                                         {0.95308992296933200, 0.11846344252809454}}};

}  // namespace heavyspot
