#pragma once

#include "core/errors.h"
#include "formats/files.h"

namespace heavyspot {

namespace code {
inline constexpr Code disk_full{"disk-full"};
}

/// For recordings and uploads. Throws while the disk that holds `path` still has room to save a job, work out
/// its answer and erase another.
void require_room_beside(const Path& path);

}  // namespace heavyspot
