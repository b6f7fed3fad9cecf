#pragma once

#include "cli/command.h"

namespace heavyspot {

/// `rotor show`, `modes`, `campbell`, `response` and `transient`.
[[nodiscard]] std::vector<Command> rotor_commands();

}  // namespace heavyspot
