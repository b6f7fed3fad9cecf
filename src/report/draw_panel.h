#pragma once

#include "report/canvas.h"
#include "report/figure.h"

namespace heavyspot {

/// Whether it has so many lines, as a waterfall does, that they are drawn thin and given more room.
[[nodiscard]] bool is_crowded(const Panel& panel);

/// Draws a panel with its title, axes, legend and marks inside `box`.
void draw_panel(Canvas& canvas, const Panel& panel, const Box& box);

}  // namespace heavyspot
