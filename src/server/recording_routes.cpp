#include "server/recording_routes.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/recording_options.h"
#include "report/page_views.h"
#include "report/render.h"
#include "server/live_files.h"
#include "workspace/job_folder.h"

namespace heavyspot {
namespace {

constexpr Code superseded{"superseded"};
constexpr std::string_view opened_folder = "opened";

/// The options that name a file, which must lie in the workspace.
const std::vector<std::string> file_options{"FILE", "--sweep", "--after", "--with"};
/// The page may set no others, so that a new option which names a file cannot reach outside.
const std::vector<std::string> plain_options{
    "--against",       "--amplitude", "--angles",   "--average",  "--channel",     "--clearance",
    "--critical",      "--edge",      "--high",     "--keyphase", "--lines",       "--low",
    "--mounted",       "--orders",    "--overlap",  "--points",   "--power",       "--pulses-per-turn",
    "--recorded-unit", "--rest",      "--rotation", "--rows",     "--sensitivity", "--slow-roll",
    "--speed",         "--support",   "--top",      "--turns",    "--unit",        "--window"};

bool names_a_file(const Option& option) { return std::ranges::count(file_options, option.name) > 0; }

bool is_offered(const Option& option) {
  return names_a_file(option) || std::ranges::count(plain_options, option.name) > 0 ||
         std::ranges::count(recording_choices(), option.name, &RecordingChoice::flag) > 0;
}

Json views_json(const std::vector<Command>& commands) {
  Json all = Json::object();
  for (const Command& command : commands) {
    Json& view = all[command.name] = {{"summary", command.summary}, {"options", Json::array()}};
    for (const Option& option : command.options) {
      if (!is_offered(option) || option.name == "FILE") continue;
      const char* kind = names_a_file(option)                    ? "file"
                         : option.kind == Option::Kind::flag     ? "flag"
                         : option.kind == Option::Kind::repeated ? "list"
                                                                 : "text";
      view["options"].push_back({{"name", option.name}, {"help", option.help}, {"kind", kind}});
    }
  }
  return all;
}

Json recordings_json(const Path& workspace) {
  Json all = Json::array();
  for (const Path& folder : {Path(opened_folder), Path(live_folder) / "recordings", Path("jobs")}) {
    if (!std::filesystem::exists(workspace / folder)) continue;
    for (const std::string& name : files_in(workspace / folder)) {
      if (extension_of(name) != ".toml" && extension_of(name) != ".json")
        all.push_back((folder / name).string());
    }
  }
  return all;
}

Arguments arguments_in(const Json& asked, const Command& command, const Path& workspace) {
  Arguments arguments;
  for (const Option& option : command.options) {
    if (!is_offered(option) || (!asked.contains(option.name) && option.kind != Option::Kind::required))
      continue;
    for (const std::string typed : asked.at(option.name))
      arguments.values[option.name].push_back(names_a_file(option) ? path_within(workspace, typed).string()
                                                                   : typed);
  }
  if (!arguments.has("FILE")) throw BadInput(code::missing_key, "the request names no FILE");
  return arguments;
}

/// How far each page's view is. A page that asks for another gives up the one before.
class ViewDesk {
 public:
  Reply run(const std::string& page, const Command& command, const Arguments& arguments) {
    const auto own = std::make_shared<Json>();
    {
      const std::scoped_lock lock(mutex_);
      std::erase_if(work_, [](const auto& entry) { return entry.second.expired(); });
      work_[page] = own;
    }
    return command.run(arguments, Progress([&](std::string_view stage, double share) {
                         const std::scoped_lock lock(mutex_);
                         if (work_[page].lock() != own)
                           throw CannotAnswer(superseded, "the page has asked for another view");
                         *own = {{"stage", stage}, {"share", share}};
                       }));
  }

  /// Null if the page waits for nothing.
  Json status(const std::string& page) {
    const std::scoped_lock lock(mutex_);
    const auto found = work_.find(page);
    const std::shared_ptr<Json> work = found == work_.end() ? nullptr : found->second.lock();
    return work ? *work : Json();
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Json>> work_;
};

/// A file to save, or for the page the `figure` and `warnings` with the `text` or the JSON.
Response in_form(const Reply& reply, const std::string& form) {
  enum Form { text, json, csv, png };
  const std::size_t wanted = choose(form, {"text", "json", "csv", "png"});
  if (wanted == csv && reply.csv) return {to_csv(reply.csv()), "text/csv"};
  if (wanted == png && reply.figure) return {render(reply.figure(), ImageFormat::png), "image/png"};
  return Json{{"answer", wanted == json ? reply.json() : Json(reply.text())},
              {"figure", reply.figure ? figure_view(reply.figure()) : Json::array()},
              {"warnings", warnings_json(reply.warnings)}};
}

}  // namespace

void add_recording_routes(Routes& routes, const Path& workspace, const std::vector<Command>& commands) {
  const auto desk = std::make_shared<ViewDesk>();
  routes.get("/api/views", [views = views_json(commands)](const Request&) { return views; });
  routes.get("/api/recordings", [=](const Request&) { return recordings_json(workspace); });
  routes.upload("/api/recordings", [=](const Request& request) {
    std::filesystem::create_directory(workspace / opened_folder);
    const Path path = place_for_upload(workspace / opened_folder, request.at("name"));
    NewFile file(path, Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Json(path.lexically_relative(workspace).string());
  });
  // Only the copies that this page made.
  routes.post("/api/recordings/remove", [=](const Request& request) {
    const Path name = request.json().get<std::string>();
    std::filesystem::remove(
        path_within(workspace / opened_folder, name.lexically_relative(opened_folder).string()));
    return Response();
  });
  for (const Command& command : commands) {
    routes.post("/api/views/" + command.name, [=](const Request& request) {
      const auto without_folder = [&](const std::string& message) {
        return replace_all(message, (workspace / "").string(), "");
      };
      try {
        Reply reply =
            desk->run(request.at("page"), command, arguments_in(request.json(), command, workspace));
        for (Warning& warning : reply.warnings) warning.message = without_folder(warning.message);
        return in_form(reply, request.at("form"));
      } catch (const Error& error) {
        return refusal_of(error, {{"message", without_folder(error.what())}});
      }
    });
  }
  routes.events("/api/views/events", std::chrono::milliseconds(200), [desk](const Request& request) {
    return [desk, page = request.at("page"), last = std::string()]() mutable {
      const std::string now = desk->status(page).dump();
      return std::exchange(last, now) == now ? "" : now;
    };
  });
}

}  // namespace heavyspot
