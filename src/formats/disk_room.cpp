#include "formats/disk_room.h"

#include <fmt/core.h>

namespace heavyspot {

void require_room_beside(const Path& path) {
  constexpr std::uintmax_t kept_free = 16U << 20U;
  std::error_code unknown;  // The space is then the largest number, and the write itself will tell.
  if (std::filesystem::space(std::filesystem::absolute(path).parent_path(), unknown).available >= kept_free)
    return;
  throw CannotAnswer(
      code::disk_full,
      fmt::format("the disk has no more room for '{}': make room, and try again", path.string()));
}

}  // namespace heavyspot
