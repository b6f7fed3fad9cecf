#pragma once

#include "report/canvas.h"
#include "report/figure.h"

namespace heavyspot {

/// Draws a panel with its title, axes, legend and marks inside `box`.
void draw_panel(Canvas& canvas, const Panel& panel, const Box& box);

}  // namespace heavyspot
