#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command devices_command();
[[nodiscard]] Command record_command();
[[nodiscard]] Command calibrate_command();

}  // namespace heavyspot
