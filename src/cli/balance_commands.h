#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command balance_command();

}  // namespace heavyspot
