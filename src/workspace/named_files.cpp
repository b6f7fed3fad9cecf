#include "workspace/named_files.h"

#include "core/text.h"

namespace heavyspot {
namespace {

/// The one path under `key`, or each of a list or table of them.
void collect_paths(Json& table, const char* key, std::vector<Json*>& paths) {
  if (!table.contains(key)) return;
  for (Json& value : table[key]) {
    if (!value.is_string()) continue;
    const std::string_view text = trim(value.get_ref<const std::string&>());
    if (text != "-" && text != "\u2013" && text != "\u2014") paths.push_back(&value);
  }
}

}  // namespace

std::vector<Json*> paths_in(Json& document) {
  std::vector<Json*> paths;
  if (document.contains("rotor") && document["rotor"].is_string()) collect_paths(document, "rotor", paths);
  for (const char* key : {"coefficients", "history"}) collect_paths(document, key, paths);
  if (!document.contains("run")) return paths;
  for (Json& run : document["run"]) {
    for (const char* key : {"recording", "recordings", "with", "vectors"}) collect_paths(run, key, paths);
  }
  return paths;
}

}  // namespace heavyspot
