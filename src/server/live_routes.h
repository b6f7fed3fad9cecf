#pragma once

namespace heavyspot {

class Routes;
class Workspace;

/// Under /api/live: the station's one live source, its set-up, its monitor and its recordings.
void add_live_routes(Routes& routes, Workspace& workspace);

}  // namespace heavyspot
