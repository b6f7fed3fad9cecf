#pragma once

namespace heavyspot {

class Routes;
class Workspace;

void add_chart_routes(Routes& routes, Workspace& workspace);

}  // namespace heavyspot
