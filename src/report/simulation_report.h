#pragma once

#include <string>

#include "formats/json.h"
#include "formats/rig_file.h"
#include "signal/block_source.h"

namespace heavyspot {

/// A recording that the virtual rig has written.
struct Simulation {
  RigFile source;
  Path output;
  std::vector<Channel> channels;
  std::size_t frames = 0;
  Warnings warnings;
};

/// Neither gives away the hidden unbalance.
[[nodiscard]] std::string text_of(const Simulation& simulation);
[[nodiscard]] Json json_of(const Simulation& simulation);

}  // namespace heavyspot
