#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command gear_kv_command();
[[nodiscard]] Command reproduce_gear_command();

}  // namespace heavyspot
