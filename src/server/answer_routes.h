#pragma once

#include "core/errors.h"

namespace heavyspot {

namespace code {
inline constexpr Code geometry_unconfirmed{"geometry-unconfirmed"};
}

class Routes;
class Workspace;

/// What the command line would say of a stored job: its faults, readings, weights, verdict and report.
void add_answer_routes(Routes& routes, Workspace& workspace);

}  // namespace heavyspot
