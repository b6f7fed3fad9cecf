#include "workspace/import_job.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/ross_file.h"
#include "formats/rotor_file.h"
#include "formats/toml_json.h"
#include "workspace/archive.h"
#include "workspace/job_folder.h"
#include "workspace/named_files.h"

namespace heavyspot {
namespace {

/// Files chosen one by one arrive without their folders, so are matched by name alone.
Path find_named(const std::string& typed, const Path& job, const Path& uploads) {
  Path named = (job.parent_path() / replace_all(typed, "\\", "/")).lexically_normal();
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

std::vector<std::string> uploaded_jobs(const Path& folder) {
  const Path uploads = folder / "files";
  if (const auto names = files_in(uploads); names.size() == 1 && extension_of(names.front()) == ".zip") {
    unpack_archive(uploads / names.front(), uploads);
    std::filesystem::remove(uploads / names.front());
  }
  std::vector<std::string> names = files_in(uploads);
  std::erase_if(names, [](const Path& name) {
    return extension_of(name) != ".toml" || name.filename().string().starts_with('.');
  });
  const auto depth = [](const std::string& name) { return std::ranges::count(name, '/'); };
  std::ranges::stable_sort(names, {}, depth);
  std::vector<std::string> jobs;
  for (const std::string& name : names) {
    if (!jobs.empty() && depth(name) > depth(jobs.front())) break;
    if (Path(name).filename() == "job.toml" || TomlValue::read(uploads / name).find("run"))
      jobs.push_back(name);
  }
  if (jobs.empty())
    throw BadInput(code::bad_file, "there is no job among these files: include its .toml file");
  return jobs;
}

Json import_job(const Path& folder, const std::string& job_name) {
  const Path uploads = folder / "files";
  const Path job = path_within(uploads, job_name);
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
