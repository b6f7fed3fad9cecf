#pragma once

#include <string_view>

#include "core/errors.h"
#include "formats/files.h"

namespace heavyspot {

namespace code {
inline constexpr Code outside_workspace{"outside-workspace"};
}

/// `folder / name`. Throws unless `name` is a relative path that stays in the folder, links followed.
[[nodiscard]] Path path_within(const Path& folder, std::string_view name);

/// While one lives, a job, rig or other description may name only files in `folder`, on any thread and
/// however deeply one description names another. A server sets it, as it reads files that others wrote.
class PathFence {
 public:
  explicit PathFence(const Path& folder);
  PathFence(const PathFence&) = delete;
  PathFence& operator=(const PathFence&) = delete;
  ~PathFence();

  /// Throws if a fence stands and `path` is beyond it.
  static void require_inside(const Path& path);
};

}  // namespace heavyspot
