#pragma once

#include <vector>

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] std::vector<Command> linkage_commands();

}  // namespace heavyspot
