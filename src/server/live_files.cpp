#include "server/live_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "built_in_rigs.h"
#include "core/text.h"

namespace heavyspot {
namespace {

std::set<Path> entries_of(const Path& folder) { return {std::filesystem::directory_iterator(folder), {}}; }

}  // namespace

void prepare_live_folder(const Path& workspace) {
  std::filesystem::create_directories(workspace / live_folder / "recordings");
  for (const auto& [name, text] : built_in_rigs) {
    const Path path = workspace / live_folder / "rigs" / name;
    std::filesystem::create_directories(path.parent_path());
    if (!std::filesystem::exists(path)) write_file(path, text, Overwrite::refuse);
  }
}

Json live_files(const Path& workspace) {
  Json files{{"rigs", Json::array()}, {"recordings", Json::array()}};
  const auto entry = [&](const std::string& kind, const Path& path, const Path& name) {
    return Json{{"source", kind + path.lexically_relative(workspace).string()}, {"name", name.string()}};
  };
  for (const Path& folder : entries_of(workspace / live_folder / "rigs")) {
    if (std::filesystem::exists(folder / "rig.toml"))
      files["rigs"].push_back(entry("rig:", folder / "rig.toml", folder.filename()));
  }
  for (const Path& path : entries_of(workspace / live_folder / "recordings")) {
    if (extension_of(path) != ".part") files["recordings"].push_back(entry("replay:", path, path.filename()));
  }
  return files;
}

Path unused_file(const Path& folder, std::string_view name, std::string_view ending) {
  std::string stem;
  for (const unsigned char c : lower(name.substr(0, 60))) {
    if (std::isalnum(c) != 0) {
      stem += static_cast<char>(c);
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  for (int copy = 1;; ++copy) {
    Path path = folder / fmt::format("{}{}{}", stem.empty() ? "run" : stem,
                                     copy > 1 ? fmt::format("-{}", copy) : "", ending);
    if (!std::filesystem::exists(path)) return path;
  }
}

}  // namespace heavyspot
