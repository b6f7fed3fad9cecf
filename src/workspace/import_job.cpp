#include "workspace/import_job.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "formats/ross_file.h"
#include "formats/rotor_file.h"
#include "formats/toml_json.h"
#include "workspace/archive.h"
#include "workspace/job_folder.h"
#include "workspace/named_files.h"

namespace heavyspot {
namespace {

/// The job.toml nearest the top, or else the only description that has runs.
Path find_job(const Path& uploads) {
  std::vector<std::string> names = files_in(uploads);
  std::erase_if(names, [](const Path& name) {
    return extension_of(name) != ".toml" || name.filename().string().starts_with('.');
  });
  std::ranges::stable_sort(names, {}, [](const std::string& name) { return std::ranges::count(name, '/'); });
  for (const std::string& name : names) {
    if (lower(Path(name).filename().string()) == "job.toml") return uploads / name;
  }
  std::erase_if(names, [&](const std::string& name) { return !TomlValue::read(uploads / name).find("run"); });
  if (names.size() == 1) return uploads / names.front();
  throw BadInput(code::bad_file,
                 names.empty()
                     ? "there is no job among these files: include its .toml file"
                     : fmt::format("{} are all jobs: call the one to import job.toml", list_of(names)));
}

/// Files chosen one by one arrive without their folders, so are matched by name alone.
Path find_named(const std::string& typed, const Path& job, const Path& uploads) {
  const Path named = (job.parent_path() / replace_all(typed, "\\", "/")).lexically_normal();
  std::vector<std::string> names = files_in(uploads);
  if (std::ranges::count(names, named.lexically_relative(uploads).string()) > 0) return named;
  const bool is_flat = std::ranges::none_of(names, [](const Path& name) { return name.has_parent_path(); });
  if (is_flat && std::ranges::count(names, named.filename().string()) > 0) return uploads / named.filename();
  throw BadInput(
      code::bad_file,
      fmt::format("the job names {}, which is not among these files: choose a folder that holds it too",
                  in_quotes(typed)));
}

}  // namespace

Json rotor_document(const Path& path) {
  const Rotor rotor = read_rotor(path);
  const std::string text = read_text(path);
  const bool is_ross = trim(text).starts_with('{') || is_ross_file(TomlValue::parse(text, path));
  return json_from_toml(TomlValue::parse(is_ross ? rotor_file_text(rotor) : text, path));
}

Json import_job(const Path& folder) {
  const Path uploads = folder / "files";
  if (const auto names = files_in(uploads); names.size() == 1 && extension_of(names.front()) == ".zip") {
    unpack_archive(uploads / names.front(), uploads);
    std::filesystem::remove(uploads / names.front());
  }
  const Path job = find_job(uploads);
  Json document = json_from_toml(TomlValue::read(job));
  if (document.contains("run") && !document["run"].is_array())
    document["run"] = Json::array({document["run"]});
  std::map<Path, Path> sources;
  for (Json* name : paths_in(document)) {
    const std::string typed = *name;
    const Path found = find_named(typed, job, uploads);
    const Path normal = Path(replace_all(typed, "\\", "/")).lexically_normal();
    if (sources.emplace(found, normal).first->second != normal) {
      throw BadInput(code::bad_file,
                     fmt::format("the job names several files called {}: import its whole folder",
                                 in_quotes(found.filename().string())));
    }
    *name = found.lexically_relative(folder).string();
  }
  if (document.contains("rotor"))
    document["rotor"] = rotor_document(folder / document["rotor"].get<std::string>());
  std::filesystem::remove(job);  // An export would otherwise hold two jobs, one of them stale.
  return document;
}

}  // namespace heavyspot
