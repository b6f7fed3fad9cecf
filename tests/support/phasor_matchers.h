#pragma once

#include <gmock/gmock.h>

#include <complex>

namespace heavyspot {

MATCHER_P2(IsNearPhasor, expected, tolerance, "") {
  const double distance = std::abs(std::complex<double>(arg) - std::complex<double>(expected));
  *result_listener << "which is " << distance << " away";
  return distance <= tolerance;
}

}  // namespace heavyspot
