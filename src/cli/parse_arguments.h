#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "cli/command.h"

namespace heavyspot {

struct Invocation {
  const Command* command = nullptr;  ///< Null if the words asked only for help or the version
  Arguments arguments;
};

/// Reads the words after the program's name. Help goes to `out`; a wrong call throws BadInput.
[[nodiscard]] Invocation parse_arguments(const std::vector<Command>& commands, std::vector<std::string> words,
                                         std::ostream& out);

}  // namespace heavyspot
