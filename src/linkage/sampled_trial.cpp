#include <fmt/core.h>

#include "core/statistics.h"
#include "linkage/trial.h"

namespace heavyspot::linkage {
namespace {

constexpr double run_out = 0.075;  // Of a turn
constexpr std::size_t least_samples_a_turn = 50;

struct Movement {
  Joints angle;
  Joints speed;
};

/// One Runge-Kutta step under a steady torque. False if the chain comes apart.
bool advance(const Plant& plant, Movement& state, Joints torque, double time, double step) {
  Movement sum;
  Movement slope;
  for (const auto& [share, weight] :
       {std::pair(0.0, 1), std::pair(0.5, 2), std::pair(0.5, 2), std::pair(1.0, 1)}) {
    const auto pose = plant.cycle.mechanism().assemble(state.angle + share * step * slope.angle);
    if (!pose) return false;
    const Joints speed = state.speed + share * step * slope.speed;
    const Dynamics::Terms terms = plant.dynamics.terms(*pose, speed);
    slope = {speed, terms.inertia.solve(torque - plant.disturbance_at(time + share * step) - terms.bias,
                                        plant.servo_only)};
    sum = {sum.angle + weight * slope.angle, sum.speed + weight * slope.speed};
  }
  state = {state.angle + step / 6 * sum.angle, state.speed + step / 6 * sum.speed};
  return true;
}

/// Enough to follow the motion, and to keep friction near a standstill from making the steps unstable.
int substeps_for(const Plant& plant, double interval, Joints speed, Joints change, double least_inertia) {
  const auto slowest = [](double now, double step) {
    return std::max(0.0, std::abs(now) - 2 * std::abs(step));
  };
  const Joints damping =
      plant.dynamics.damping({slowest(speed.crank, change.crank), slowest(speed.servo, change.servo)});
  const double rate = (plant.servo_only ? damping.servo : damping.largest()) / least_inertia;
  return static_cast<int>(std::min(200.0, std::ceil(interval * std::max(500 / plant.cycle.period(), rate))));
}

}  // namespace

Schedule sampled_schedule(const Cycle& cycle, double rate) {
  const double a_turn = rate * cycle.period();
  if (a_turn < least_samples_a_turn || a_turn > most_trial_steps) {
    throw BadInput(
        code::bad_value,
        fmt::format("a rate of {:g} Hz gives {:.0f} samples a turn: choose one that gives from {} to {}",
                    rate, a_turn, least_samples_a_turn, most_trial_steps));
  }
  Schedule schedule;
  for (std::size_t i = 0; i <= static_cast<std::size_t>((1 + run_out) * a_turn); ++i)
    schedule.add(cycle, i / rate);
  return schedule;
}

TrialRun run_sampled(const Plant& plant, const Feedback& feedback, const Schedule& schedule,
                     std::span<const Joints> feed, double encoder_step) {
  const Mechanism& links = plant.cycle.mechanism();
  const double interval = schedule.times[1];
  const double least_inertia = plant.inertia().least;
  const auto read = [&](double angle) {
    return encoder_step > 0 ? encoder_step * std::round(angle / encoder_step) : angle;
  };
  Movement state{schedule.wanted[0].value, schedule.wanted[0].first};
  Joints change;
  TrialRun run;
  for (std::size_t i = 0; i < schedule.times.size(); ++i) {
    const auto pose = links.assemble(state.angle);
    if (!pose) return run;
    const Joints wanted = schedule.wanted[i].value;
    Joints measured = wanted - Joints{read(state.angle.crank), read(state.angle.servo)};
    if (plant.servo_only) {
      // The servo is slaved to the crank as its encoder shows it.
      measured = {0, measured.servo - measured.crank * schedule.wanted[i].first.servo / plant.cycle.speed()};
    }
    const Joints rate = i == 0 ? Joints{} : 1 / interval * (measured - run.measured_errors.back());
    const Joints torque = feed[i] + feedback.kp * measured + feedback.kd_at(schedule.times[i]) * rate;
    run.errors.push_back(
        {plant.servo_only ? 0 : wanted.crank - state.angle.crank, wanted.servo - state.angle.servo});
    run.measured_errors.push_back(measured);
    run.torques.push_back(torque);
    run.tool_errors.push_back(length_of(links.tool(*pose) - schedule.tool[i]));

    const Joints before = state.speed;
    const int substeps = substeps_for(plant, interval, state.speed, change, least_inertia);
    for (int k = 0; k < substeps; ++k) {
      if (!advance(plant, state, torque, schedule.times[i] + interval * k / substeps, interval / substeps))
        return run;
    }
    change = state.speed - before;
  }
  return run;
}

double least_stable_rate(const Plant& plant, const Feedback& feedback) {
  // With a = kd/2m and b = kp/2m, a mode of inertia m has the poles z(z - 1)² + (z + 1)((bh² + ah)z - ah) =
  // 0. Jury's test keeps them inside the unit circle while ab h² + (2a² + b) h < 2a.
  constexpr int poses = 360;
  double rate = 0;
  for (int i = 0; i <= poses; ++i) {
    const double time = (1 + run_out) * plant.cycle.period() * i / poses;
    const double inertia = plant.inertia_at(plant.cycle.at_time(time)).least;
    const double a = feedback.kd_at(time) / (2 * inertia);
    const double b = feedback.kp / (2 * inertia);
    const double linear = 2 * a * a + b;
    rate = std::max(rate, (linear + std::sqrt(square(linear) + 8 * a * a * b)) / (4 * a));
  }
  return rate;
}

}  // namespace heavyspot::linkage
