#pragma once

#include "server/routes.h"

namespace heavyspot::linkage {

/// The page keeps the linkage's document, and sends it with each request. Its points and logs go in `folder`.
void add_linkage_routes(Routes& routes, const Path& folder);

}  // namespace heavyspot::linkage
