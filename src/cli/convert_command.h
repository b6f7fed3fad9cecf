#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command convert_command();

}  // namespace heavyspot
