#include "formats/path_fence.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot {
namespace {

Path fenced_folder;

bool lies_in(const Path& folder, const Path& path) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
  const Path within = real.lexically_relative(std::filesystem::canonical(folder));
  return !error && !within.empty() && within != "." && *within.begin() != "..";
}

}  // namespace

Path path_within(const Path& folder, std::string_view name) {
  const Path relative = replace_all(std::string(name), "\\", "/");
  const bool has_controls = std::ranges::any_of(name, [](unsigned char c) { return c < 0x20; });
  if (has_controls || relative.is_absolute() || std::ranges::count(relative, Path("..")) > 0 ||
      !lies_in(folder, folder / relative)) {
    throw BadInput(code::outside_workspace,
                   fmt::format("{} is not a name inside this folder: upload the file", in_quotes(name)));
  }
  return (folder / relative).lexically_normal();
}

PathFence::PathFence(const Path& folder) { fenced_folder = folder; }

PathFence::~PathFence() { fenced_folder.clear(); }

void PathFence::require_inside(const Path& path) {
  if (fenced_folder.empty() || lies_in(fenced_folder, path)) return;
  throw BadInput(code::outside_workspace, "this names a file outside the workspace: upload the file");
}

}  // namespace heavyspot
