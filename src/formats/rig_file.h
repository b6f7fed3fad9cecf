#pragma once

#include <string_view>

#include "formats/files.h"
#include "rotor/rig/rig.h"

namespace heavyspot {

struct RigFile {
  std::string title;
  WeightAngles weight_angles = WeightAngles::against_rotation;
  Rig rig;

  /// Replaces the rig's weights by these, each as "A: 1.15 g @ 0". Those in one plane add up.
  void fit(const std::vector<std::string>& typed);
};

[[nodiscard]] RigFile read_rig_file(const Path& path);

[[nodiscard]] std::uint64_t parse_seed(std::string_view text);
/// Seconds, from "2 s".
[[nodiscard]] double parse_duration(std::string_view text);
/// Hz, from "51.2 kHz".
[[nodiscard]] double parse_sample_rate(std::string_view text);

}  // namespace heavyspot
