#include "server/linkage_routes.h"

#include "app/linkage_studies.h"
#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/toml_json.h"
#include "report/linkage_reports.h"
#include "report/page_views.h"
#include "workspace/job_folder.h"

namespace heavyspot::linkage {
namespace {

template <class Study>
Json study_view(const Study& study, const Warnings& warnings) {
  return {{"answer", json_of(study)},
          {"text", text_of(study)},
          {"figure", figure_view(figure_of(study), LonePanel::in_column)},
          {"warnings", warnings_json(warnings)}};
}

Json analysis_reply(const LinkageFile& file, const Json& /*asked*/) {
  const Analysis analysis = analyse_linkage(file);
  Json reply = study_view(analysis, analysis.warnings);
  reply["animation"] = animation_of(analysis);
  reply["cam"] = to_csv(csv_of(analysis.cam));
  reply["table"] = to_csv(csv_of(analysis));
  return reply;
}

Json design_reply(const LinkageFile& file, const Json& /*asked*/) {
  const Design found = design_linkage(file);
  Json reply = study_view(found, found.analysis.warnings);
  reply["document"] = file.document_with(found.search.sizes);
  return reply;
}

Json learning_reply(const LinkageFile& file, const Json& /*asked*/) {
  const Learning learning = simulate_linkage(file);
  return study_view(learning, learning.warnings);
}

Json feed_table_reply(const LinkageFile& file, const Json& names, const Path& folder) {
  std::vector<Path> logs;
  for (const Json& name : names) logs.push_back(path_within(folder, name.get<std::string>()));
  const FeedTable table = learn_from_logs(file, logs);
  Json reply = study_view(table, table.warnings);
  reply["table"] = to_csv(csv_of(table));
  return reply;
}

/// A refusal says which key of the document is at fault.
Handler on_document(const Path& folder, const std::function<Json(const LinkageFile&, const Json&)>& reply) {
  return [=](const Request& request) -> Response {
    const Json asked = request.json();
    const TomlText written = toml_from_json(asked.at("document"));
    try {
      return reply(read_linkage(TomlValue::parse(written.text, folder / "linkage.toml")), asked);
    } catch (const Error& error) {
      std::string message = replace_all(error.what(), folder.string() + "/", "");
      const Json at = take_place(message, "linkage.toml", written.places).value_or(Json::array());
      return refusal_of(error, {{"message", message}, {"at", at}});
    }
  };
}

}  // namespace

void add_linkage_routes(Routes& routes, const Path& folder) {
  const Path files = folder / "files";
  routes.post("/api/linkage/analyse", on_document(files, analysis_reply));
  routes.post("/api/linkage/design", on_document(files, design_reply));
  routes.post("/api/linkage/learn", on_document(files, learning_reply));
  routes.post("/api/linkage/feed-table",
              on_document(files, [files](const LinkageFile& file, const Json& asked) {
                return feed_table_reply(file, asked.at("logs"), files);
              }));
  routes.upload("/api/linkage/files", [folder, files](const Request& request) {
    std::filesystem::create_directories(folder);
    const Path path = place_for_upload(folder, request.at("name"));
    NewFile file(path, Overwrite::refuse);
    request.receive(file);
    file.finish();
    return Json{{"name", path.lexically_relative(files).string()}};
  });
}

}  // namespace heavyspot::linkage
