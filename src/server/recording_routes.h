#pragma once

#include "app/command.h"
#include "server/routes.h"

namespace heavyspot {

/// Lets the page run `commands`, each of which takes a FILE, on the recordings in the workspace.
void add_recording_routes(Routes& routes, const Path& workspace, const std::vector<Command>& commands);

}  // namespace heavyspot
