#pragma once

#include "cli/command.h"

namespace heavyspot {

[[nodiscard]] Command new_command();
[[nodiscard]] Command inspect_command();
[[nodiscard]] Command vectors_command();
[[nodiscard]] Command bode_command();

}  // namespace heavyspot
