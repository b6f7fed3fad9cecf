#include "workspace/job_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/path_fence.h"
#include "formats/toml_json.h"
#include "workspace/named_files.h"

namespace heavyspot {
namespace {

std::vector<Json> write_description(const Json& table, const Path& path) {
  TomlText written = toml_from_json(table);
  // So that a job still gives its answer on a full disk.
  if (!std::filesystem::exists(path) || read_text(path) != written.text)
    write_file(path, written.text, Overwrite::allow);
  return std::move(written.places);
}

}  // namespace

std::vector<std::string> files_in(const Path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && !entry.is_symlink() && entry.path().extension() != ".part")
      names.push_back(entry.path().lexically_relative(folder));
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> files_named(Json document, const Path& folder) {
  std::vector<std::string> names;
  for (const Json* name : paths_in(document))
    names.push_back(path_within(folder, trim(name->get<std::string>())).lexically_relative(folder));
  return names;
}

Path place_for_upload(const Path& folder, const std::string& name) {
  std::filesystem::create_directory(folder / "files");
  const Path wanted = path_within(folder / "files", name);
  std::filesystem::create_directories(wanted.parent_path());
  Path path = wanted;
  for (int n = 2; std::filesystem::exists(path); ++n)
    path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), n, wanted.extension().string()));
  return path;
}

WrittenJob::WrittenJob(Json document, Path folder) : folder_(std::move(folder)) {
  if (document.contains("rotor") && document["rotor"].is_object()) {
    rotor_places_ = write_description(document["rotor"], rotor_path());
    document["rotor"] = "rotor.toml";
  } else {
    std::filesystem::remove(rotor_path());
  }
  job_places_ = write_description(document, path());
}

Json WrittenJob::locate(std::string message) const {
  message = replace_all(std::move(message), folder_.string() + "/", "");
  Json at = take_place(message, "job.toml", job_places_).value_or(Json::array());
  if (const auto place = take_place(message, "rotor.toml", rotor_places_)) {
    at = *place;
    at.insert(at.begin(), "rotor");
  }
  return {{"message", message}, {"at", at}};
}

std::string copy_into_history(Json document, const Path& from, const Path& to) {
  // Only its runs are learnt from, and its own history would be copied again into every later job.
  if (document.erase("history") > 0) document.erase("method");
  const Path within = "history" / from.filename();
  std::filesystem::create_directories(to / within);
  for (const std::string& name : files_named(document, from)) {
    std::filesystem::create_directories((to / within / name).parent_path());
    std::filesystem::copy_file(from / name, to / within / name,
                               std::filesystem::copy_options::update_existing);
  }
  return WrittenJob(std::move(document), to / within).path().lexically_relative(to);
}

}  // namespace heavyspot
