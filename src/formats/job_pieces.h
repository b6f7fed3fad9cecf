#pragma once

#include <string>
#include <vector>

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// The pieces of each plane, from entries such as "A: 1.15 g @ 0" and "B: 2 g @ hole 5".
[[nodiscard]] std::vector<Pieces> parse_named_pieces(const std::vector<std::string>& typed, const Job& job);

/// One piece or a list of them, each as text or as a table with `mass`, `angle` or `hole`, and perhaps its
/// own `radius`. The conventions take their mass unit from them.
[[nodiscard]] Pieces read_pieces(const TomlValue& typed, const Plane& plane, Conventions& conventions);

/// Radians with rotation, from degrees as the job counts them.
[[nodiscard]] double inside_angle(double typed_radians, WeightAngles sense);

}  // namespace heavyspot
