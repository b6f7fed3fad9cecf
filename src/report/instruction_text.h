#pragma once

#include <string>

#include "balance/result.h"

namespace heavyspot {

/// What each plane gets, starting from the rotor as found.
[[nodiscard]] std::string instruction_text(const Job& job, const Result& result);

/// What to do to the rotor as it was in the last run. Empty if that run carried nothing.
[[nodiscard]] std::string change_text(const Job& job, const Result& result);

/// Whether a plane's answer is a list of pieces, rather than one weight at one angle.
[[nodiscard]] bool is_itemised(const Plane& plane);

}  // namespace heavyspot
