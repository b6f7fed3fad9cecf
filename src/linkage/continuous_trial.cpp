#include <array>

#include "core/statistics.h"
#include "linkage/trial.h"

// The loop is stiff: with the paper's gains its fastest mode decays in 3 µs and a turn takes 4 s. So the
// errors are integrated by backward differences. Every trial uses the same times, at which the last trial's
// torque is known exactly, so running the trials in turn is the same as solving them as one system.
namespace heavyspot::linkage {
namespace {

constexpr std::size_t bdf_order = 4;
constexpr double step_growth = 1.03;
constexpr double steps_a_turn = 1000;

/// y'(now) = Σ weights[j] y(now - j), from the polynomial through those points.
struct BackwardDifference {
  BackwardDifference(const std::vector<double>& times, std::size_t now) : order(std::min(now, bdf_order)) {
    for (std::size_t j = 1; j <= order; ++j) {
      double above = 1;
      double below = times[now - j] - times[now];
      weights[0] -= 1 / below;
      for (std::size_t k = 1; k <= order; ++k) {
        if (k == j) continue;
        above *= times[now] - times[now - k];
        below *= times[now - j] - times[now - k];
      }
      weights[j] = above / below;
    }
  }

  /// The part of the derivative that earlier values make up.
  [[nodiscard]] Joints of_past(const std::vector<Joints>& values) const {
    Joints sum;
    for (std::size_t j = 1; j <= order; ++j) sum = sum + weights[j] * values[values.size() - j];
    return sum;
  }

  std::size_t order;
  std::array<double, bdf_order + 1> weights{};
};

}  // namespace

Schedule graded_schedule(const Plant& plant, const Feedback& feedback) {
  const double period = plant.cycle.period();
  const Interval inertia = plant.inertia();
  double longest = period / steps_a_turn;
  // Backward differences need to resolve a mode that rings, but not one that only decays.
  const double lightest_ringing = std::max(inertia.least, square(feedback.kd) / feedback.kp);
  if (lightest_ringing <= inertia.most)
    longest = std::min(longest, 0.1 * std::sqrt(lightest_ringing / feedback.kp));
  if (period / longest > most_trial_steps) {
    throw CannotAnswer(code::out_of_range, "the loop rings too fast to simulate: lower kp or raise kd");
  }
  Schedule schedule;
  double step = std::min(longest / 100, 0.005 * inertia.least / feedback.kd);
  double time = 0;
  for (; step < longest; step *= step_growth) {
    schedule.add(plant.cycle, time);
    time += step;
  }
  const auto even_steps = static_cast<std::size_t>(std::ceil((period - time) / longest));
  for (std::size_t i = 0; i <= even_steps; ++i)
    schedule.add(plant.cycle, time + (period - time) * i / even_steps);
  return schedule;
}

TrialRun run_continuous(const Plant& plant, const Feedback& feedback, const Schedule& schedule,
                        std::span<const Joints> feed) {
  const Mechanism& links = plant.cycle.mechanism();
  TrialRun run{.errors = {{}}, .torques = {feed[0]}, .tool_errors = {0}};
  std::vector<Joints> rates{{}};
  for (std::size_t i = 1; i < schedule.times.size(); ++i) {
    const BackwardDifference difference(schedule.times, i);
    const double now = difference.weights[0];
    const Joints past_rate = difference.of_past(run.errors);
    const Joints past_acceleration = difference.of_past(rates);
    const Jet<Joints>& wanted = schedule.wanted[i];
    const double kd = feedback.kd_at(schedule.times[i]);
    const Joints disturbance = plant.disturbance_at(schedule.times[i]);

    // Newton's method on the error, with the gains and the inertia for a Jacobian.
    Joints error = 1 / now * (rates.back() - past_rate);
    std::optional<Pose> pose;
    for (int iteration = 0; iteration < 50; ++iteration) {
      pose = links.assemble(wanted.value - error);
      if (!pose) return run;
      const Joints rate = now * error + past_rate;
      const Dynamics::Terms terms = plant.dynamics.terms(*pose, wanted.first - rate);
      const Joints lacking = terms.torque(wanted.second - (now * rate + past_acceleration)) + disturbance -
                             (feed[i] + feedback.kp * error + kd * rate);
      const Joints damping = plant.dynamics.damping(wanted.first - rate);
      const Inertia& mass = terms.inertia;
      const Inertia stiffness{feedback.kp + now * (kd + damping.crank + now * mass.crank),
                              now * now * mass.shared,
                              feedback.kp + now * (kd + damping.servo + now * mass.servo)};
      const Joints change = stiffness.solve(lacking, plant.servo_only);
      error = error + change;
      if (change.largest() <= 1e-8 * error.largest() + 1e-16) break;
    }
    run.errors.push_back(error);
    rates.push_back(now * error + past_rate);
    run.torques.push_back(feed[i] + feedback.kp * error + kd * rates.back());
    run.tool_errors.push_back(length_of(links.tool(*pose) - schedule.tool[i]));
  }
  return run;
}

}  // namespace heavyspot::linkage
