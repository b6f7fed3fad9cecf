#include "server/workspace_routes.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/recording_file.h"
#include "formats/toml_json.h"
#include "server/reading_asked.h"
#include "server/routes.h"
#include "workspace/import_job.h"
#include "workspace/job_folder.h"
#include "workspace/workspace.h"

namespace heavyspot {
namespace {

void add_listing_routes(Routes& routes, Workspace& workspace) {
  routes.get("/api/workspace", [&](const Request&) { return workspace.contents(); });
  routes.put("/api/:kind/:id/deleted", [&](const Request& request) {
    const auto kind = static_cast<Workspace::Kind>(choose(request.at("kind"), stored_kind_names));
    workspace.set_deleted(kind, request.id(), request.json());
    return Response();
  });
  routes.post("/api/jobs/:id/erase", [&](const Request& request) {
    workspace.erase_job(request.id());
    return Response();
  });
  routes.put("/api/machines/:id", [&](const Request& request) {
    const Json names = request.json();
    workspace.rename_machine(request.id(), names.at("from"), names.at("to"));
    return Response();
  });
}

void add_document_routes(Routes& routes, Workspace& workspace) {
  // Refuses what could not be written as a job file, or names a file beyond the job's folder.
  const auto checked = [&workspace](const Json& document) {
    static_cast<void>(files_named(document, workspace.root()));
    static_cast<void>(toml_from_json(document));
    return document;
  };
  routes.post("/api/jobs", [&, checked](const Request& request) {
    const Json asked = request.json();
    const Json document = checked(asked.at("document"));
    return Json{{"id", workspace.add_job(workspace.machine_named(asked.at("machine")), document)}};
  });
  routes.get("/api/jobs/:id", [&](const Request& request) {
    const StoredJob job = workspace.job(request.id());
    return Json{{"machine", job.machine_name}, {"revision", job.revision}, {"document", job.document}};
  });
  routes.put("/api/jobs/:id", [&, checked](const Request& request) {
    const Json asked = request.json();
    return Json{
        {"revision", workspace.save_job(request.id(), asked.at("revision"), checked(asked.at("document")))}};
  });
  routes.post("/api/toml/write",
              [](const Request& request) { return Json(toml_from_json(request.json()).text); });
  routes.post("/api/toml/read", [](const Request& request) {
    return json_from_toml(TomlValue::parse(request.json().get<std::string>(), "line"));
  });
}

/// Recordings that no run names: those of a deleted run, or of one cut short by a crash.
Json loose_recordings(const Workspace& workspace, Id job) {
  const Path folder = workspace.job_folder(job);
  const std::vector<std::string> named = files_named(workspace.job(job).document, folder);
  std::vector<std::string> loose = files_in(folder);
  std::erase_if(loose, [&](const std::string& name) {
    return extension_of(name) == ".toml" || extension_of(name) == ".json" || name.starts_with("history/") ||
           std::ranges::count(named, name) > 0;
  });
  return loose;
}

/// The names of a recording's channels, and what must still be said before it can be measured.
Json contents_of(const Path& path, const RecordingOptions& options) {
  const RecordingContents contents = list_recording(path, options);
  Json names = Json::array();
  bool is_timed = false;
  for (const auto& [group, source] : contents.parts) {
    if (!contents.choices.empty() && group != contents.choices.front()) continue;
    for (const Channel& channel : source->layout().channels) names.push_back(channel.name);
    is_timed = is_timed || source->layout().rate_hz;
  }
  return {{"channels", names},
          {"choices", contents.choices},
          {"group_key", contents.group_key},
          {"is_timed", is_timed}};
}

void add_file_routes(Routes& routes, Workspace& workspace) {
  const auto named_file = [&workspace](const Request& request) {
    return path_within(workspace.job_folder(request.id()), request.at("name"));
  };
  routes.upload("/api/jobs/:id/files", [&](const Request& request) {
    const Path folder = workspace.job_folder(request.id());
    const Path path = place_for_upload(folder, request.at("name"));
    NewFile file(path, Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Json{{"name", path.lexically_relative(folder).string()}};
  });
  routes.get("/api/jobs/:id/loose",
             [&](const Request& request) { return loose_recordings(workspace, request.id()); });
  routes.get("/api/jobs/:id/channels", [named_file, &workspace](const Request& request) {
    return contents_of(named_file(request), reading_asked(request, workspace.job_folder(request.id())));
  });
  routes.get("/api/jobs/:id/rotor-file",
             [named_file](const Request& request) { return rotor_document(named_file(request)); });
  // Where there are several and none is named, it answers with their names.
  routes.post("/api/jobs/:id/import", [&](const Request& request) -> Response {
    const StoredJob job = workspace.job(request.id());
    const Path folder = workspace.job_folder(job.id);
    const auto names =
        request.values.contains("name") ? std::vector{request.at("name")} : uploaded_jobs(folder);
    if (names.size() > 1) return Json{{"choices", names}};
    Json document = job.document;
    document.update(import_job(folder, names.front()));
    workspace.save_job(job.id, job.revision, document);
    return {};
  });
}

/// These copy what a job borrows into its folder, so that it exports whole and outlives the lender.
void add_borrowing_routes(Routes& routes, Workspace& workspace) {
  routes.post("/api/jobs/:id/coefficients/:from", [&](const Request& request) {
    const std::string name = fmt::format("coefficients-{}.toml", request.id("from"));
    write_file(workspace.job_folder(request.id()) / name, workspace.coefficients(request.id("from")),
               Overwrite::allow);
    return Json{{"name", name}};
  });
  routes.post("/api/jobs/:id/history/:from", [&](const Request& request) {
    const Id from = request.id("from");
    return Json{{"name", copy_into_history(workspace.job(from).document, workspace.job_folder(from),
                                           workspace.job_folder(request.id()))}};
  });
}

}  // namespace

void add_workspace_routes(Routes& routes, Workspace& workspace) {
  add_listing_routes(routes, workspace);
  add_document_routes(routes, workspace);
  add_file_routes(routes, workspace);
  add_borrowing_routes(routes, workspace);
}

}  // namespace heavyspot
