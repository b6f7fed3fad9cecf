#include "balance/advice/trial_history.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

bool differ_only_in(const Run& a, const Run& b, std::size_t plane) {
  for (std::size_t p = 0; p < a.weights.size(); ++p) {
    if ((a.weights[p] == b.weights[p]) == (p == plane)) return false;
  }
  return a.condition == b.condition;
}

/// The step from run `before` to run `after`, as a machine of one plane.
Sensitivity step_between(const Job& job, const Run& before, const Run& after) {
  const Index count = std::ssize(job.sensors);
  Sensitivity step{.as_found = ComplexVector::Zero(count), .influence = ComplexMatrix::Zero(count, 1)};
  for (Index s = 0; s < count; ++s) {
    const Sensor& sensor = job.sensors[s];
    const auto& from = before.readings[s];
    const auto& to = after.readings[s];
    Row& row =
        step.rows.emplace_back(Row{.scale = sensor.scale, .importance = from && to ? sensor.importance : 0});
    if (!from || !to) continue;
    row.has_phase = from->has_phase && to->has_phase;
    step.as_found(s) = from->value - sensor.runout;
    step.influence(s, 0) = to->value - from->value;
  }
  return step;
}

void learn_from(const Sensitivity& step, Phasor from, Phasor to, TrialHistory& history) {
  const Vector scale = row_weights(step);
  const ComplexVector readings = scale.asDiagonal() * step.as_found;
  const ComplexVector moved = scale.asDiagonal() * step.influence.col(0);
  // Moving a weight to the far side is a change of twice its mass, which the rotor never carried.
  const double mass = std::min(std::abs(to - from), std::max(std::abs(from), std::abs(to)));
  const double effect = moved.norm() / readings.norm() * mass / std::abs(to - from);
  if (readings.isZero(0) || effect < history.effect) return;
  history.effect = effect;
  history.mass = mass;
  if (std::ranges::all_of(step.rows, &Row::has_phase))
    history.helpful_angle = std::arg(-moved.dot(readings) * (to - from));
}

}  // namespace

TrialHistory trial_history(const Job& job, std::size_t plane) {
  TrialHistory history;
  for (auto run = job.runs.begin(); run != job.runs.end(); ++run) {
    const Phasor weight = run->weights[plane];
    const auto is_same = [&](double angle) {
      return std::abs(std::remainder(angle - std::arg(weight), two_pi)) < 1e-6;
    };
    if (weight != 0.0 && std::ranges::none_of(history.angles, is_same))
      history.angles.push_back(std::arg(weight));
    if (!history.effect) history.mass = std::max(history.mass, std::abs(weight));
    for (auto earlier = job.runs.begin(); earlier != run; ++earlier) {
      if (differ_only_in(*earlier, *run, plane))
        learn_from(step_between(job, *earlier, *run), earlier->weights[plane], weight, history);
    }
  }
  return history;
}

}  // namespace heavyspot
