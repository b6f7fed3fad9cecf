#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command report_command();

}  // namespace heavyspot
