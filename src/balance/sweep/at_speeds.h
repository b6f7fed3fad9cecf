#pragma once

#include "balance/job.h"

namespace heavyspot {

/// Ends the conditions made here. Its no-break space tells them from a user's.
inline constexpr std::string_view speed_mark = "\u00a0rpm";

/// Whether saved coefficients give one sensor at several speeds of one condition.
[[nodiscard]] bool are_from_sweeps(const Sensitivity& saved);

/// The job with each sweep replaced by steady runs at speeds that they all cover, each speed a condition of
/// its own. Its saved coefficients are sorted into those conditions, and then set the speeds.
///
/// At acceleration α a sweep shows the steady response blurred by a Gaussian in speed of variance −iα. A
/// window of variance σ² + iα leaves the same real blur σ in every run, however fast it went and whichever
/// way.
[[nodiscard]] Job at_common_speeds(const Job& job);

/// The condition that `at_common_speeds` made this one from.
[[nodiscard]] std::string condition_without_speed(const std::string& condition);

}  // namespace heavyspot
