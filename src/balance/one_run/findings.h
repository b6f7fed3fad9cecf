#pragma once

#include <complex>
#include <optional>
#include <vector>

#include "balance/one_run/options.h"
#include "core/units.h"

namespace heavyspot::one_run {

struct Findings {
  /// What lies under a force sensor, in its direction.
  struct Support {
    std::size_t sensor = 0;
    std::complex<double> stiffness;  ///< k + iΩc
  };

  Prior prior = Prior::flexible;
  Speed speed;  ///< Of the first run, as are the rest
  /// The rotor's inertia force over its unbalance force: a mass error is magnified so many times.
  double amplification = 0;
  std::optional<Speed> critical;  ///< The nearest, roughly, if the amplification shows one
  std::vector<Support> supports;
  /// The vibration that the errors may leave, as a share of the first run's: one standard deviation.
  double doubtful_share = 0;
};

}  // namespace heavyspot::one_run
