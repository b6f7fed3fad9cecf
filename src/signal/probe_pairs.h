#pragma once

#include <optional>

#include "signal/block_source.h"
#include "signal/probe_orbit.h"

namespace heavyspot {

/// Absent if the two channels cannot give an orbit. With no directions, the earlier is x and the later y.
[[nodiscard]] std::optional<ProbePair> pair_of(const Layout& layout, std::size_t a, std::size_t b);

/// The channel whose name differs only in an x for a y, or else its neighbour if channels come in pairs.
[[nodiscard]] std::optional<std::size_t> usual_partner(const Layout& layout, std::size_t channel);

}  // namespace heavyspot
