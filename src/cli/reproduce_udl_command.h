#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command reproduce_udl_command();

}  // namespace heavyspot
