#pragma once

#include <string>
#include <vector>

namespace heavyspot {

enum class Edge { rising, falling };
inline const std::vector<std::string> edge_names{"rising", "falling"};

[[nodiscard]] constexpr Edge opposite(Edge edge) {
  return edge == Edge::rising ? Edge::falling : Edge::rising;
}

/// An edge as a place on the shaft, whichever way up the pulse was recorded.
enum class MarkEdge { leading, trailing };
inline const std::vector<std::string> mark_edge_names{"leading", "trailing"};

/// A file can wait for the samples that follow a pulse before judging it. A screen cannot.
enum class Haste { file, live };

struct KeyphaseOptions {
  static constexpr int most_pulses_per_turn = 1024;

  Edge edge = Edge::rising;
  int pulses_per_turn = 1;
  Haste haste = Haste::file;
};

}  // namespace heavyspot
