#pragma once

#include "cli/command.h"

namespace heavyspot {

/// `diagnose`, and a command for each view of a recording.
[[nodiscard]] std::vector<Command> view_commands();

}  // namespace heavyspot
