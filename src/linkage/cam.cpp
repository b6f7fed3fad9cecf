#include "linkage/cam.h"

#include "core/units.h"

namespace heavyspot::linkage {

CamTable cam_table(const Cycle& cycle, std::size_t steps) {
  const double step = two_pi / steps;
  CamTable table{{}, 0.0, 0.0, 0.0};
  for (std::size_t i = 0; i <= steps; ++i) table.rows.push_back(cycle.at(i * step).cam);

  const std::size_t probes = 2 * (1 + 1440 / steps);  // Even, so that one lies midway
  for (std::size_t i = 0; i < steps; ++i) {
    const Jet<double>& from = table.rows[i];
    const Jet<double>& to = table.rows[i + 1];
    const double rise = to.value - from.value;
    for (std::size_t probe = 1; probe < probes; ++probe) {
      const double t = static_cast<double>(probe) / probes;
      const Instant exact = cycle.at((i + t) * step);
      const auto weigh = [&](std::optional<double>& worst, double servo_angle) {
        const auto pose = cycle.mechanism().assemble({exact.joints.value.crank, servo_angle});
        if (!pose) worst.reset();
        if (pose && worst)
          worst = std::max(*worst, length_of(cycle.mechanism().tool(*pose) - exact.tool.value));
      };
      const double straight = from.value + t * rise;
      weigh(table.linear_error, straight);
      weigh(table.cubic_error,
            straight + t * (1 - t) * ((1 - t) * (step * from.first - rise) - t * (step * to.first - rise)));
      weigh(table.quintic_error, between(from, to, step, t).value);
    }
  }
  return table;
}

}  // namespace heavyspot::linkage
