#pragma once

#include <functional>
#include <string>
#include <vector>

#include "balance/job.h"
#include "report/figure.h"

namespace heavyspot {

/// An empty panel of the rotor's face, in the job's weight angles and mass unit. It is seen from where the
/// job says, or else from the end where the rotor turns clockwise.
[[nodiscard]] Panel weight_panel(const Job& job, std::string title);
[[nodiscard]] Point weight_point(Phasor weight, const Conventions& terms);

/// An empty panel for one row's vectors, turning the same way as the weights' panels.
[[nodiscard]] Panel row_panel(const Job& job, const Row& row);

[[nodiscard]] std::vector<Point> circle_about(Phasor centre, double radius,
                                              const std::function<Point(Phasor)>& point);

}  // namespace heavyspot
