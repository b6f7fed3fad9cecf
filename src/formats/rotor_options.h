#pragma once

#include <string_view>
#include <vector>

#include "rotor/resonances.h"
#include "rotor/speed_history.h"

// The short texts in which flags and rig files give speeds and unbalances.
namespace heavyspot {

/// The two sides of "A: 1.15 g @ 0". `example` is shown if there is no colon.
[[nodiscard]] std::pair<std::string_view, std::string_view> split_at_colon(std::string_view text,
                                                                           std::string_view example);

/// SI and with rotation, from "100 g mm @ 30" or "20 um @ 40".
[[nodiscard]] Phasor parse_rotor_vector(std::string_view text, Dimension dimension, WeightAngles sense);

/// "240 mm: 100 g mm @ 30", with rotation.
[[nodiscard]] PointUnbalance parse_point_unbalance(std::string_view text);

/// rad/s, from "4000 rpm". It cannot be negative.
[[nodiscard]] double parse_running_speed(std::string_view text);

/// rad/s, from a list in rpm whose items are speeds or ranges: "500,1500", "0..6000", "0..6000/61". A range
/// has `usual_count` speeds unless it says.
[[nodiscard]] std::vector<double> parse_rpm_list(std::string_view text, std::size_t usual_count);

/// "9000" or "8000..9500", in rpm.
[[nodiscard]] SpeedRange parse_rpm_range(std::string_view text);

/// "6 s: 4500 rpm", or "4500 rpm" for time zero.
[[nodiscard]] SpeedHistory::Point parse_speed_point(std::string_view text);

}  // namespace heavyspot
