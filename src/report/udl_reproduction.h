#pragma once

#include <string>
#include <vector>

#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot {

/// How much of a virtual rig's vibration each way of balancing takes away. It holds no weights.
struct UdlReproduction {
  struct Score {
    std::string method;
    int runs = 1;
    std::vector<double> reductions;  ///< One for each seed, or just one; none if the method refused
    std::string refusal;
  };
  struct OnRig {
    std::string title;
    std::vector<Score> scores;
  };

  int epochs = 0;  ///< Of the training as published
  std::vector<OnRig> rigs;
};

[[nodiscard]] std::string text_of(const UdlReproduction& reproduction);
[[nodiscard]] Json json_of(const UdlReproduction& reproduction);
[[nodiscard]] Figure figure_of(const UdlReproduction& reproduction);

}  // namespace heavyspot
