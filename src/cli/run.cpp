#include "cli/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/parse_arguments.h"
#include "cli/progress_bar.h"
#include "report/render.h"

namespace heavyspot {
namespace {

/// Users' names reach the terminal as text, never as its control sequences.
std::string printable(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < 0x20 && c != '\n') || c == 0x7F; }, ' ');
  return text;
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

void require_finite(const Json& json) {
  if (json.is_number_float() && !std::isfinite(json.get<double>())) {
    throw CannotAnswer(code::out_of_range,
                       "the arithmetic overflowed: check the sizes and units of the input");
  }
  if (!json.is_structured()) return;
  for (const Json& item : json) require_finite(item);
}

Reply reply_to(const Invocation& call, std::ostream& err, bool err_is_terminal) {
  ProgressBar bar(err);
  return call.command->run(call.arguments, err_is_terminal ? Progress(std::ref(bar)) : Progress());
}

/// The table would take the place of a recording that it is made from, or of another output.
void require_own_name(const std::string& csv, const std::vector<std::string>& words) {
  const auto is_same = [&](const std::string& word) {
    return Path(word.substr(word.starts_with("--") ? word.find('=') + 1 : 0)).lexically_normal() ==
           Path(csv).lexically_normal();
  };
  if (std::ranges::count_if(words, is_same) > 1)
    throw BadInput(code::bad_value, fmt::format("--csv: '{}' is named twice: choose another name", csv));
}

void carry_out(const Invocation& call, std::ostream& out, std::ostream& err, bool err_is_terminal) {
  const Arguments& arguments = call.arguments;
  // Both outputs are checked before the work, which may be long.
  const auto plot_format = arguments.find("--plot", image_format);
  std::optional<NewFile> plot;
  std::optional<NewFile> csv;
  if (plot_format) plot.emplace(arguments.at("--plot"), Overwrite::allow);
  if (arguments.has("--csv")) csv.emplace(arguments.at("--csv"), arguments.overwrite());

  const Reply reply = reply_to(call, err, err_is_terminal);
  Json json = reply.json();
  require_finite(json);
  if (plot) {
    plot->append(render(reply.figure(), *plot_format));
    plot->finish();
  }
  if (csv) {
    csv->append(to_csv(reply.csv()));
    csv->finish();
  }
  json["warnings"] = Json::array();
  for (const auto& [code, message] : reply.warnings) {
    json["warnings"].push_back({{"code", code.name}, {"message", message}});
  }
  out << (arguments.has("--json") ? json_line(json) : printable(reply.text())) << std::flush;
  for (const auto& [code, message] : reply.warnings) {
    err << printable(fmt::format("warning [{}]: {}\n", code.name, message));
  }
}

}  // namespace

int run_command_line(const std::vector<std::string>& words, std::ostream& out, std::ostream& err,
                     bool err_is_terminal) {
  const auto refuse = [&](Code code, const std::string& message, int status) {
    if (std::ranges::find(words, "--json") != words.end()) {
      out << json_line({{"error", {{"code", code.name}, {"message", message}}}});
    }
    err << printable(fmt::format("error [{}]: {}\n", code.name, message));
    return status;
  };
  try {
    const std::vector<Command> commands = all_commands();
    const Invocation call = parse_arguments(commands, words, out);
    if (call.arguments.has("--csv")) require_own_name(call.arguments.at("--csv"), words);
    if (call.command != nullptr) carry_out(call, out, err, err_is_terminal);
    return out.flush() ? 0 : refuse(code::bad_file, "cannot write to standard output", 2);
  } catch (const Error& error) {
    return refuse(error.code(), error.what(), error.exit_status());
  } catch (const std::filesystem::filesystem_error& error) {
    return refuse(code::bad_file, error.what(), 2);
  } catch (const std::bad_alloc&) {
    return refuse(code::too_large, "this input needs more memory than there is", 2);
  } catch (const std::exception& error) {
    return refuse(Code{"internal"}, fmt::format("a fault in Heavyspot, not in the input: {}", error.what()),
                  1);
  }
}

}  // namespace heavyspot
