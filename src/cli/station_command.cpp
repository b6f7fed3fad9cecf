#include "cli/station_command.h"

#include <fmt/core.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "cli/recording_commands.h"
#include "cli/stop_signals.h"
#include "cli/view_commands.h"
#include "core/units.h"
#include "server/station.h"

namespace heavyspot {
namespace {

Path workspace_folder(const Arguments& arguments) {
  if (arguments.has("--workspace")) return arguments.at("--workspace");
  const char* home = std::getenv("HOME");
  return Path(home != nullptr ? home : ".") / "Heavyspot";
}

/// In a session of its own, so that Ctrl+C here does not close it. The address is printed if this fails.
void open_browser(std::string url) {
  std::string program = "xdg-open";
  const std::array<char*, 3> words{program.data(), url.data(), nullptr};
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  posix_spawnp(nullptr, program.c_str(), nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
}

Reply run_station(const Arguments& arguments, const Progress& /*progress*/) {
  ListenOptions options;
  const auto port_from = [](const std::string& typed) { return parse_whole_number(typed, 0, 65535); };
  options.port = static_cast<int>(arguments.find("--port", port_from).value_or(options.port));
  if (arguments.has("--listen")) options.address = arguments.at("--listen");

  const StopSignals stop;
  const Path folder = workspace_folder(arguments);
  std::vector<Command> views = view_commands();
  views.insert(views.end(), {inspect_command(), vectors_command(), bode_command()});
  const Station station(folder, options, views);
  const std::vector<std::string> urls = station.urls();
  for (const std::string& url : urls) fmt::print(stderr, "The station is at {}\n", url);
  fmt::print(stderr, "Its workspace is {}. Ctrl+C stops it.\n", folder.string());
  if (!arguments.has("--no-browser")) open_browser(urls.front());
  stop.wait();
  return {.text = [] { return "The station has stopped.\n"; },
          .json =
              [folder] {
                return Json{{"workspace", folder.string()}};
              }};
}

}  // namespace

Command station_command() {
  return {.name = "station",
          .summary = "Open the balancing station in the browser: live monitor, guided job and report",
          .example = "--workspace ~/Heavyspot",
          .options = {{"--workspace", "The folder for machines, jobs and recordings; ~/Heavyspot by default"},
                      {"--port", "8347 by default; 0 takes any that is free"},
                      {"--listen",
                       "An IP address other than loopback, such as 0.0.0.0 for a tablet; adds a token"},
                      {"--no-browser", "Only print the address", Option::Kind::flag}},
          .run = run_station};
}

}  // namespace heavyspot
