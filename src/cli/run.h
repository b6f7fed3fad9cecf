#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace heavyspot {

/// Carries out the words after the program's name and returns the exit status. Progress is drawn on
/// `err` only if it is a terminal.
int run_command_line(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
                     bool err_is_terminal = false);

}  // namespace heavyspot
