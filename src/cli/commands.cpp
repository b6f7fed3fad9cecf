#include "cli/balance_commands.h"
#include "cli/command.h"

namespace heavyspot {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(balance_command());
  return commands;
}

}  // namespace heavyspot
