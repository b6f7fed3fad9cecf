#pragma once

#include <optional>

#include "formats/job_terms.h"

namespace heavyspot {

/// Radians to the left of the top, from "45 L", "90 right" or "top".
[[nodiscard]] double parse_mounting(std::string_view typed);

/// The direction of a sensor's positive reading, from its `angle` or `mounted`, and `inverted`.
[[nodiscard]] std::optional<double> read_direction(const TomlValue& sensor, const Terms& terms);

/// Where the zero mark points at the edge, from the key-phase's `angle`, or its `mounted` and `tape`.
[[nodiscard]] std::optional<double> read_keyphase_angle(const TomlValue& keyphase, const Terms& terms);

}  // namespace heavyspot
