#include "cli/parse_arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "core/text.h"

namespace heavyspot {
namespace {

constexpr Code bad_arguments{"bad-arguments"};

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  if (command.plots) options.push_back({"--plot", "Draw to FILE.svg, .png or .pdf"});
  if (command.tabulates) options.push_back({"--csv", "Write the table to a CSV file"});
  const bool writes = std::ranges::any_of(options, [](const Option& option) {
    return option.name == "--csv" || option.name == "--output" || option.name.starts_with("--save");
  });
  if (writes) options.push_back({"--force", "Replace a file that exists", Option::Kind::flag});
  options.push_back({"--json", "Print one JSON object", Option::Kind::flag});
  return options;
}

void declare(CLI::App& parser, const Command& command, Invocation& invocation) {
  for (const Option& option : options_of(command)) {
    const auto keep = [&invocation, name = option.name](const std::vector<std::string>& typed) {
      invocation.arguments.values[name] = typed;
      return true;
    };
    if (option.kind == Option::Kind::flag) {
      parser.add_flag_callback(
          option.name, [keep] { keep({""}); }, option.help);
      continue;
    }
    CLI::Option* declared = parser.add_option(option.name, keep, option.help);
    declared->required(option.kind == Option::Kind::required);
    if (option.name.starts_with('-')) declared->type_name("VALUE");
    if (option.kind == Option::Kind::repeated) {
      declared->take_all();
      if (!option.name.starts_with('-')) declared->expected(0, -1)->allow_extra_args();
    }
  }
  parser.footer(fmt::format("Example:\n  heavyspot {} {}", command.name, command.example));
  parser.final_callback([&] { invocation.command = &command; });
}

/// The error for words that no command or option claims, with the nearest that would have been right.
std::string unknown_word(const CLI::App& program) {
  const CLI::App* parser = &program;
  while (parser->remaining().empty() && !parser->get_subcommands().empty())
    parser = parser->get_subcommands().front();
  const std::string word = parser->remaining().front();
  std::vector<std::string> known;
  for (const CLI::App* command : parser->get_subcommands({})) known.push_back(command->get_name());
  if (word.starts_with('-')) {
    known.clear();
    for (const CLI::Option* option : parser->get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
  }
  return fmt::format("{} was not expected: {}", in_quotes(word),
                     known.empty() ? "put a value that holds spaces in quotes" : suggest(word, known));
}

}  // namespace

Invocation parse_arguments(const std::vector<Command>& commands, std::vector<std::string> words,
                           std::ostream& out) {
  CLI::App program("Heavyspot balances rotating machines.", "heavyspot");
  program.set_version_flag("--version", "heavyspot " HEAVYSPOT_VERSION);
  program.require_subcommand(0, 1);
  Invocation invocation;
  std::map<std::string, CLI::App*> groups;
  for (const Command& command : commands) {
    const auto names = split(command.name, ' ');
    CLI::App* parent = &program;
    if (names.size() == 2) {
      CLI::App*& group = groups[std::string(names[0])];
      if (group == nullptr) group = program.add_subcommand(std::string(names[0]))->require_subcommand(0, 1);
      const std::string listed = group->get_description();
      parent = group->description(fmt::format("{}{}{}", listed, listed.empty() ? "" : " | ", names[1]));
    }
    declare(*parent->add_subcommand(std::string(names.back()), command.summary), command, invocation);
  }

  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    program.parse(words);
  } catch (const CLI::Success& done) {
    program.exit(done, out, out);
    return {};
  } catch (const CLI::ParseError& error) {
    throw BadInput(bad_arguments,
                   program.remaining_size(true) > 0
                       ? unknown_word(program)
                       : fmt::format("{}: add --help to see how the command is called", error.what()));
  }
  if (invocation.command == nullptr) throw BadInput(bad_arguments, "name a command\n\n" + program.help());
  return invocation;
}

}  // namespace heavyspot
