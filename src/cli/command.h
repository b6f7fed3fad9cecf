#pragma once

#include <vector>

#include "app/command.h"

namespace heavyspot {

/// Every command, in the order of the help page.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace heavyspot
