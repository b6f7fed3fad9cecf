#pragma once

#include <cstdint>
#include <string>

#include "formats/files.h"

namespace heavyspot {

/// Writes a zip file that unpacks to a copy of `folder` called `name`.
void pack_archive(const Path& folder, const std::string& name, const Path& archive);

/// Refuses an entry that would leave `folder`, and an archive that grows past `most_bytes`.
void unpack_archive(const Path& archive, const Path& folder,
                    std::uint64_t most_bytes = std::uint64_t{8} << 30U);

}  // namespace heavyspot
