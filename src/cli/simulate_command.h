#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command simulate_command();

}  // namespace heavyspot
