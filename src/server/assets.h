#pragma once

namespace heavyspot {

class Routes;

/// The page, its script, its style and its icon, from inside the program.
void add_asset_routes(Routes& routes);

}  // namespace heavyspot
