#pragma once

namespace heavyspot {

class Routes;
class Workspace;

/// Listing, adding, editing, importing and deleting: all that needs no answer worked out.
void add_workspace_routes(Routes& routes, Workspace& workspace);

}  // namespace heavyspot
