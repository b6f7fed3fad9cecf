#include "linkage/learning.h"

#include <fmt/core.h>

#include "core/conventions.h"
#include "core/text.h"

namespace heavyspot::linkage {
namespace {

constexpr double usual_rate = 1000;
constexpr Feedback paper_gains{200, 100};
constexpr std::size_t plotted_points = 600;
constexpr double lost_error = 1;  // rad

/// Without gains, model-inverse learning takes a third of the damping that the rate allows the lightest mode.
/// A servo alone has only a heavy mode, on which so much would pass the encoder's noise on to the motor.
Feedback feedback_for(Law law, const Plant& plant, const LearningOptions& options, double rate) {
  if (law == Law::exponential_d) return {0, options.kd.value_or(paper_gains.kd), options.growth};
  if (law == Law::pd) return {options.kp.value_or(paper_gains.kp), options.kd.value_or(paper_gains.kd)};
  const double kd = options.kd.value_or((plant.servo_only ? 0.2 : 2.0 / 3) * plant.inertia().least * rate);
  return {options.kp.value_or(kd * rate / 40), kd};
}

void require_stable(const TrialSeries& series, const Plant& plant) {
  if (!series.rate || *series.rate > series.least_stable_rate) return;
  const Feedback calm = feedback_for(Law::model_inverse, plant, {}, *series.rate);
  const double calm_kd = calm.kd * series.feedback.kd / series.feedback.kd_at(plant.cycle.period());
  throw CannotAnswer(
      code::unstable_loop,
      fmt::format(
          "with kp = {} and kd = {} the {} loop is unstable at {:g} Hz: sample faster than {} kHz, or "
          "set about {}kd = {} under [learn]",
          significant(series.feedback.kp), significant(series.feedback.kd), name_of(series.law, law_names),
          *series.rate, significant(series.least_stable_rate / 1e3),
          series.law == Law::exponential_d ? "" : fmt::format("kp = {} and ", significant(calm.kp, 2)),
          significant(calm_kd, 2)));
}

TrialSeries set_up(Law law, const Plant& plant, const LearningOptions& options) {
  TrialSeries series{.law = law, .rate = options.rate};
  const double period = plant.cycle.period();
  if (law == Law::model_inverse || options.encoder_step > 0)
    series.rate = options.rate.value_or(std::clamp(usual_rate, 200 / period, 100'000 / period));
  if (law == Law::exponential_d && options.growth * period > 100) {
    throw BadInput(
        code::bad_value,
        fmt::format(
            "over a turn of {:g} s the gain exp({:g} t) passes all bounds: lower growth under [learn]",
            period, options.growth));
  }
  series.feedback = feedback_for(law, plant, options, series.rate.value_or(0));
  series.least_stable_rate = least_stable_rate(plant, series.feedback);
  series.starts_from_model = options.starts_from_model.value_or(series.rate.has_value());
  if (series.rate) {
    const double cutoff =
        options.cutoff_hz.value_or(options.encoder_step > 0 ? usual_cutoff(period, *series.rate) : 0);
    if (cutoff > 0) series.cutoff_hz = cutoff;
  }
  require_stable(series, plant);
  return series;
}

/// The largest size, with a parabola through the neighbours if the values sample a smooth curve.
template <class Value>
double peak_among(std::size_t count, bool is_smooth, const Value& value) {
  std::size_t top = 0;
  for (std::size_t i = 1; i < count; ++i) top = std::abs(value(i)) > std::abs(value(top)) ? i : top;
  if (!is_smooth || top == 0 || top + 1 == count) return std::abs(value(top));
  const double slope = (value(top + 1) - value(top - 1)) / 2;
  return std::abs(value(top) - slope * slope / (2 * (value(top + 1) - 2 * value(top) + value(top - 1))));
}

std::size_t plot_stride(const Schedule& schedule) { return schedule.scored / plotted_points + 1; }

TrialRecord record_of(const TrialRun& run, const Schedule& schedule, bool is_smooth) {
  const auto peaks = [&](const std::vector<Joints>& values) {
    return Joints{peak_among(schedule.scored, is_smooth, [&](std::size_t i) { return values[i].crank; }),
                  peak_among(schedule.scored, is_smooth, [&](std::size_t i) { return values[i].servo; })};
  };
  TrialRecord record{
      peaks(run.errors),
      peak_among(schedule.scored, is_smooth, [&](std::size_t i) { return run.tool_errors[i]; }),
      peaks(run.torques)};
  for (std::size_t i = 0; i < schedule.scored; i += plot_stride(schedule)) {
    record.errors.push_back(run.errors[i]);
    record.torques.push_back(run.torques[i]);
  }
  return record;
}

TrialLog log_of(const TrialRun& run, const Schedule& schedule, bool servo_only) {
  TrialLog log{schedule.times, {}, run.torques, !servo_only};
  for (std::size_t i = 0; i < schedule.times.size(); ++i)
    log.angles.push_back(schedule.wanted[i].value - run.measured_errors[i]);
  return log;
}

FeedForward teacher_for(const Plant& plant, const Schedule& schedule, std::optional<double> rate,
                        double mass_error) {
  const double interval = rate ? 1 / *rate : 0;
  std::vector<Jet<Joints>> wanted = schedule.wanted;
  for (std::size_t i = 0; rate && i < wanted.size(); ++i)
    wanted[i] = plant.cycle.at_time(schedule.times[i] + interval / 2).joints;
  return {plant.cycle.mechanism(), plant.dynamics.as_modelled(1 + mass_error), std::move(wanted), interval};
}

void run_trials(TrialSeries& series, const Plant& plant, const LearningOptions& options,
                const Progress& progress) {
  const Schedule schedule =
      series.rate ? sampled_schedule(plant.cycle, *series.rate) : graded_schedule(plant, series.feedback);
  for (std::size_t i = 0; i < schedule.scored; i += plot_stride(schedule))
    series.times.push_back(schedule.times[i]);
  const FeedForward teacher = teacher_for(plant, schedule, series.rate, options.mass_error);
  std::vector<Joints> feed =
      series.starts_from_model ? teacher.modelled() : std::vector<Joints>(schedule.times.size());
  // Below this, a change in the error is the encoder's or the arithmetic's.
  const double noise = std::max(2 * options.encoder_step, 1e-9);

  for (int trial = 0, grown = 0; trial < options.trials; ++trial) {
    progress("Learning", static_cast<double>(trial) / options.trials);
    const TrialRun run = series.rate
                             ? run_sampled(plant, series.feedback, schedule, feed, options.encoder_step)
                             : run_continuous(plant, series.feedback, schedule, feed);
    series.stopped =
        run.errors.size() < schedule.times.size() ||
        !std::ranges::all_of(run.errors, [](Joints error) { return error.largest() < lost_error; });
    if (series.stopped) return;
    if (trial == 0 && series.rate) series.first_log = log_of(run, schedule, plant.servo_only);

    const double error =
        series.trials.emplace_back(record_of(run, schedule, !series.rate)).peak_error.largest();
    const double best = series.trials[series.best].peak_error.largest();
    if (error < best) series.best = trial;
    grown = error > notable_growth * std::max(best, noise) ? grown + 1 : 0;
    series.stopped = grown == 2;
    if (series.stopped || trial + 1 == options.trials) return;
    feed = teacher.next(series.law, run.measured_errors, run.torques, series.cutoff_hz,
                        FeedForward::Start::on_the_cam);
  }
}

/// The paper's 1 N m, unless that would swamp a small machine.
double usual_disturbance(const Cycle& cycle, const Dynamics& dynamics) {
  constexpr int poses = 72;
  double peak = 0;
  for (int i = 0; i < poses; ++i) {
    const Instant now = cycle.at(two_pi * i / poses);
    peak = std::max(peak, dynamics.terms(now.pose, now.joints.first).torque(now.joints.second).largest());
  }
  return std::min(1.0, peak / 2);
}

}  // namespace

Learning simulate_learning(const Cycle& cycle, const Loads& loads, const LearningOptions& options,
                           const Progress& progress) {
  const Dynamics dynamics(cycle.mechanism(), loads);
  Learning learning{options, options.disturbance ? *options.disturbance : usual_disturbance(cycle, dynamics)};
  const Plant plant{cycle, dynamics, learning.disturbance, options.servo_only};
  for (const Law law : options.laws) learning.series.push_back(set_up(law, plant, options));
  for (TrialSeries& series : learning.series) {
    run_trials(series, plant, options, progress);
    const std::string& law = name_of(series.law, law_names);
    if (series.trials.empty()) {
      throw CannotAnswer(
          code::unstable_loop,
          fmt::format("with kp = {} and kd = {} the first {} trial cannot hold the linkage on its "
                      "path: raise the gains, and the rate with them",
                      significant(series.feedback.kp), significant(series.feedback.kd), law));
    }
    if (!series.stopped) continue;
    learning.warnings.push_back(
        {code::error_grew,
         fmt::format("{} learning was stopped after trial {}, as its error grew: keep trial "
                     "{}, or set a lower filter under [learn]",
                     law, series.trials.size(), series.best + 1)});
  }
  return learning;
}

}  // namespace heavyspot::linkage
