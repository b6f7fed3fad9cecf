#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] std::vector<Command> chart_commands();

}  // namespace heavyspot
