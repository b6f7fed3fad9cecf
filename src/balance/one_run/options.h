#pragma once

#include <string>
#include <vector>

namespace heavyspot::one_run {

/// The physics that ties one run's readings to the unbalance.
enum class Prior {
  automatic,
  rigid,     ///< Force and moment balance, which holds however stiff the shaft is
  flexible,  ///< That and the shaft's bending, each trusted as far as its errors allow
};
inline const std::vector<std::string> prior_names{"auto", "rigid", "flexible"};

/// What is assumed of the rotor's masses unless a job says otherwise. It is more than other methods assume,
/// as one speed cannot tell a wrong mass from unbalance, and magnifies it.
inline constexpr double usual_mass_error = 0.05;

struct Options {
  Prior prior = Prior::automatic;
  double bending_error = 0.1;  ///< Of the shaft's stiffness: one standard deviation, as a share
};

}  // namespace heavyspot::one_run
