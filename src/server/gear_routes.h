#pragma once

namespace heavyspot {

class Routes;
class Workspace;

void add_gear_routes(Routes& routes, Workspace& workspace);

}  // namespace heavyspot
