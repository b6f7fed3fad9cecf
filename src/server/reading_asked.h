#pragma once

#include "formats/recording_options.h"
#include "server/routes.h"

namespace heavyspot {

/// What a request asks to have read from a recording, under the keys that a run has. The items of a list come
/// a line each, and further files lie within `folder`.
[[nodiscard]] RecordingOptions reading_asked(const Request& request, const Path& folder);

}  // namespace heavyspot
