#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command new_command();
[[nodiscard]] Command inspect_command();
[[nodiscard]] Command vectors_command();

}  // namespace heavyspot
