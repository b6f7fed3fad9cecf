#include "balance/run_up/timeline.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/statistics.h"

namespace heavyspot::run_up {
namespace {

constexpr double lead_in_units = 4;

/// Adds `weight` times a turn's Hann window to the steps, between which the envelope is taken as straight.
void spread_turn(const SweepPoint& turn, double weight, const std::vector<double>& times_s,
                 std::vector<float>& on_steps) {
  constexpr int points = 8;
  for (int n = 1; n < points; ++n) {
    const double angle = two_pi * (2.0 * n / points - 1);
    const double speed_there = std::sqrt(std::max(square(turn.speed) + 2 * turn.acceleration * angle, 0.0));
    const double time_s = turn.time_s + 2 * angle / (turn.speed + speed_there);
    const auto next = std::upper_bound(times_s.begin() + 1, times_s.end() - 1, time_s);
    const double share = (time_s - next[-1]) / (*next - next[-1]);
    const double part = weight * (1 + std::cos(angle / 2)) / points;
    on_steps[next - times_s.begin() - 1] += static_cast<float>(part * (1 - share));
    on_steps[next - times_s.begin()] += static_cast<float>(part * share);
  }
}

Window without_zero_ends(const std::vector<float>& weights) {
  const auto counts = [](float weight) { return weight != 0; };
  const auto first = std::ranges::find_if(weights, counts);
  return {first - weights.begin(), {first, std::find_if(weights.rbegin(), weights.rend(), counts).base()}};
}

/// The backward differentiation formula of second order, for uneven steps.
void set_formula(Step& step, double length, double previous_length) {
  const double ratio = length / previous_length;
  step.now = (1 + 2 * ratio) / (1 + ratio) / length;
  step.last = (1 + ratio) / length;
  step.before = square(ratio) / (1 + ratio) / length;
}

}  // namespace

Timeline steady_timeline(const std::vector<double>& speeds) {
  Timeline timeline;
  for (const double speed : speeds) {
    timeline.windows.push_back({std::ssize(timeline.steps), {1}});
    timeline.steps.push_back({speed});
  }
  return timeline;
}

Timeline sweep_timeline(const Pace& pace, const std::vector<Window>& windows, double step) {
  const std::vector<SweepPoint>& turns = pace.turns();
  const double start_s = turns.front().time_s - two_pi / turns.front().speed;
  const double end_s = turns.back().time_s + two_pi / turns.back().speed;
  const double first_unit_s = pace.motion_and_unit_at(start_s).second;
  Timeline timeline;
  std::vector<double> times_s;
  double length = step * first_unit_s;
  double previous_length = length;
  for (double time_s = start_s - lead_in_units * first_unit_s; times_s.empty() || times_s.back() < end_s;
       time_s += length) {
    const auto [motion, unit_s] = pace.motion_and_unit_at(time_s);
    Step& added = timeline.steps.emplace_back(
        Step{.speed = motion.speed, .acceleration = motion.acceleration, .is_lead_in = time_s < start_s});
    if (!times_s.empty()) set_formula(added, length, previous_length);
    times_s.push_back(time_s);
    previous_length = std::exchange(length, step * unit_s);
  }
  std::vector<float> on_steps(times_s.size());
  for (const Window& window : windows) {
    std::ranges::fill(on_steps, 0);
    for (std::size_t k = 0; k < window.weights.size(); ++k)
      spread_turn(turns[window.first + k], window.weights[k], times_s, on_steps);
    timeline.windows.push_back(without_zero_ends(on_steps));
  }
  return timeline;
}

}  // namespace heavyspot::run_up
