#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command balance_command();
[[nodiscard]] Command trial_command();
[[nodiscard]] Command what_if_command();

}  // namespace heavyspot
