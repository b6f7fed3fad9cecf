#pragma once

#include "acquire/loopback.h"
#include "formats/files.h"

namespace heavyspot {

[[nodiscard]] Loopback read_loopback_file(const Path& path);
void write_loopback_file(const Path& path, const Loopback& loopback);

}  // namespace heavyspot
