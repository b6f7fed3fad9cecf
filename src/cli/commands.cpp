#include "cli/command.h"

namespace heavyspot {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  return commands;
}

}  // namespace heavyspot
