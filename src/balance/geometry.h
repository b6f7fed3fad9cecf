#pragma once

#include <optional>
#include <string>
#include <vector>

namespace heavyspot {

enum class Rotation { clockwise, anticlockwise };
inline const std::vector<std::string> rotation_names{"cw", "ccw"};

/// The way the shaft turns for someone who looks along it.
struct View {
  Rotation rotation = Rotation::clockwise;
  std::string from;  ///< Where they stand, such as "the drive end"
};

/// How the shaft's angle is tied to the room. Trial runs need none of it.
struct Geometry {
  std::optional<View> view;
  std::optional<double> keyphase_angle;  ///< Where the zero mark points at the edge: from +x, with rotation
};

/// The direction, from +x with rotation, of something mounted `left_of_top` radians to the viewer's left.
/// +y is up, so +x is the horizontal from which the shaft turns upwards.
[[nodiscard]] double direction_from_top(double left_of_top, Rotation rotation);

}  // namespace heavyspot
