#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command station_command();

}  // namespace heavyspot
