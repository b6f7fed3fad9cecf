#include "cli/acquisition_commands.h"
#include "cli/balance_commands.h"
#include "cli/chart_commands.h"
#include "cli/command.h"
#include "cli/convert_command.h"
#include "cli/gear_commands.h"
#include "cli/linkage_commands.h"
#include "cli/recording_commands.h"
#include "cli/report_command.h"
#include "cli/reproduce_udl_command.h"
#include "cli/rotor_commands.h"
#include "cli/simulate_command.h"
#include "cli/station_command.h"
#include "cli/view_commands.h"

namespace heavyspot {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(station_command());
  commands.push_back(new_command());
  commands.push_back(inspect_command());
  commands.push_back(convert_command());
  commands.push_back(vectors_command());
  commands.push_back(bode_command());
  for (Command& command : view_commands()) commands.push_back(std::move(command));
  commands.push_back(balance_command());
  commands.push_back(trial_command());
  commands.push_back(what_if_command());
  commands.push_back(report_command());
  for (Command& command : rotor_commands()) commands.push_back(std::move(command));
  commands.push_back(simulate_command());
  commands.push_back(devices_command());
  commands.push_back(record_command());
  commands.push_back(calibrate_command());
  for (Command& command : linkage_commands()) commands.push_back(std::move(command));
  commands.push_back(reproduce_udl_command());
  commands.push_back(reproduce_gear_command());
  commands.push_back(gear_kv_command());
  for (Command& command : chart_commands()) commands.push_back(std::move(command));
  return commands;
}

}  // namespace heavyspot
