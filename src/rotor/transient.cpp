#include "rotor/transient.h"

#include <fmt/core.h>

#include "rotor/integrator.h"
#include "rotor/modes.h"

namespace heavyspot {
namespace {

struct TimeGrid {
  double step = 0;
  long steps = 0;
  long keep_every = 1;
};

TimeGrid time_grid(const SpeedHistory& history, const TransientOptions& options, std::size_t stations) {
  constexpr double most_kept_values = 2e7;
  const double duration = history.points().back().time - history.points().front().time;
  const double turn = two_pi / history.top_speed();
  if (duration == 0) {
    throw BadInput(code::bad_value,
                   "a transient needs the speed at two times or more, such as \"0 s: 300 rpm\" "
                   "and \"6 s: 4500 rpm\"");
  }
  if (options.step && !(*options.step > 0 && *options.step <= turn / 8)) {
    throw BadInput(code::bad_value,
                   fmt::format("a step of {:g} s cannot follow the top speed: give one between "
                               "zero and {:.3g} s, an eighth of a turn",
                               *options.step, turn / 8));
  }
  const long keep_every = options.step ? 1 : 4;
  const double kept = std::ceil(duration / options.step.value_or(turn / 16) * (1 - 1e-9));
  if (kept * (2 * stations + 2) > most_kept_values) {
    throw BadInput(code::too_large,
                   fmt::format("the result would hold over {:.0f} million values: shorten the "
                               "history, or ask for fewer stations or a longer step",
                               most_kept_values / 1e6));
  }
  const long steps = keep_every * static_cast<long>(kept);
  return {duration / steps, steps, keep_every};
}

void note_station(StationHistory& station, const Eigen::Vector2d& at, double time, double speed, bool keep) {
  const double radius = at.norm();
  if (!(radius < 1e3)) {
    throw CannotAnswer(code::unstable,
                       fmt::format("the motion grows without bound by {:.3g} s, at {:.0f} rpm: "
                                   "run 'rotor modes' at that speed to see which mode",
                                   time, rpm({speed})));
  }
  if (radius > station.peak) {
    station.peak = radius;
    station.peak_time = time;
    station.peak_speed = speed;
  }
  if (!keep) return;
  station.x.push_back(at.x());
  station.y.push_back(at.y());
}

}  // namespace

Transient transient_response(const RotorModel& model, const SpeedHistory& history,
                             const std::vector<PointUnbalance>& unbalances,
                             const std::vector<double>& stations, const TransientOptions& options,
                             const Progress& progress) {
  const TimeGrid grid = time_grid(history, options, stations.size());
  Transient result{grid.step};
  std::vector<Shape> shapes;
  for (const double position : stations) {
    result.stations.push_back({position});
    shapes.push_back(model.mesh().deflection(position));
  }
  const ComplexVector load = unbalance_load(model.mesh(), unbalances);
  Integrator integrator(model, grid.step, history.top_speed());
  Vector force;
  for (long k = 0; k <= grid.steps; ++k) {
    if (k % 4096 == 0) progress("transient", static_cast<double>(k) / grid.steps);
    const double time = history.points().front().time + k * grid.step;
    const Spin spin = history.at(time);
    force = (load * spin.unbalance_force()).real();
    if (k == 0) {
      const ComplexVector steady = SteadySolver(model).respond(options.from_rest ? 0 : spin.speed, load);
      integrator.start(spin.speed, steady.real(), -spin.speed * steady.imag(), force);
    } else {
      integrator.advance(spin.speed, force);
    }
    const bool keep = k % grid.keep_every == 0;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      note_station(result.stations[i], motion_of(shapes[i], integrator.motion().displacement), time,
                   spin.speed, keep);
    }
    if (!keep) continue;
    result.times.push_back(time);
    result.speeds.push_back(spin.speed);
  }
  return result;
}

}  // namespace heavyspot
