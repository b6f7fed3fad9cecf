#pragma once

#include "acquire/session.h"
#include "formats/json.h"

namespace heavyspot {

/// What the live pages draw. web/src/live/types.ts mirrors it.
[[nodiscard]] Json json_of(const Snapshot& snapshot);
[[nodiscard]] Json json_of(const RigControls& rig);

}  // namespace heavyspot
