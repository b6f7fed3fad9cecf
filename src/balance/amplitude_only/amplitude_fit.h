#pragma once

#include "core/matrix.h"

namespace heavyspot::amplitude_only {

/// One sensor's runs, scaled so that weights and amplitudes are of order 1.
struct Amplitudes {
  ComplexMatrix weights;  ///< Runs × planes
  Vector values;
  Vector errors;  ///< Standard deviations
};

struct AmplitudeFit {
  ComplexVector values;       ///< The as-found amplitude, which is real, and then one coefficient a plane
  Matrix covariance;          ///< Of their real and imaginary parts
  Vector fitted;              ///< Amplitudes
  double misfit = 0;          ///< χ²
  bool is_ambiguous = false;  ///< Quite other values fit about as well
};

/// Least squares on the amplitudes themselves, from many starts.
[[nodiscard]] AmplitudeFit fit_amplitudes(const Amplitudes& data);

}  // namespace heavyspot::amplitude_only
