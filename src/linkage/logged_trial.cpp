#include "linkage/logged_trial.h"

#include <fmt/core.h>

#include "core/statistics.h"
#include "core/text.h"
#include "core/units.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t least_log_samples_a_turn = 50;
constexpr double speed_allowance = 0.05;
constexpr double largest_credible_error = radians(10);

/// A log at even steps of time, with angles that do not wrap.
struct EvenLog {
  double interval = 0;
  std::vector<Joints> angles;
  std::vector<Joints> torques;
};

EvenLog evened(TrialLog log) {
  const std::size_t count = log.times.size();
  if (count < least_log_samples_a_turn) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("the log has {} rows: log a whole turn, in {} or more", count, least_log_samples_a_turn));
  }
  EvenLog even{(log.times.back() - log.times.front()) / (count - 1)};
  for (std::size_t i = 1; i < count; ++i) {
    const double step = log.times[i] - log.times[i - 1];
    if (step <= 0 || step > 5 * even.interval) {
      throw BadInput(code::bad_file,
                     fmt::format("the time goes from {:g} s to {:g} s: log one unbroken trial, "
                                 "with enough digits to tell the samples apart",
                                 log.times[i - 1], log.times[i]));
    }
    for (const auto joint : {&Joints::crank, &Joints::servo})
      log.angles[i].*joint -= two_pi * std::round((log.angles[i].*joint - log.angles[i - 1].*joint) / two_pi);
  }
  for (std::size_t i = 0, row = 0; i < count; ++i) {
    const double time = log.times.front() + i * even.interval;
    while (row + 2 < count && log.times[row + 1] <= time) ++row;
    const double share = (time - log.times[row]) / (log.times[row + 1] - log.times[row]);
    even.angles.push_back(log.angles[row] + share * (log.angles[row + 1] - log.angles[row]));
    even.torques.push_back(log.torques[row] + share * (log.torques[row + 1] - log.torques[row]));
  }
  return even;
}

/// Returns the turns that the log covers.
double require_a_steady_turn(const Cycle& cycle, const EvenLog& log) {
  const double steps = log.angles.size() - 1.0;
  const double swept = log.angles.back().crank - log.angles.front().crank;
  const double speed = swept / (steps * log.interval);
  if (std::abs(speed / cycle.speed() - 1) > speed_allowance) {
    throw CannotAnswer(
        code::speed_mismatch,
        fmt::format("the crank turns at {} rpm in the log and {} rpm in the design, counter-clockwise "
                    "being positive: log it at speed, and check the units of time and angle",
                    significant(rpm({speed})), significant(rpm({cycle.speed()}))));
  }
  const double turns = std::abs(swept) / two_pi;
  if (turns * (steps + 2) / steps < 0.998 || steps / turns < least_log_samples_a_turn) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("the log covers {} turns in {} rows: log over a whole turn, with {} or more rows a turn",
                    significant(turns), log.angles.size(), least_log_samples_a_turn));
  }
  return turns;
}

/// Where the crank should be at each sample: on a steady turn if it is driven, else wherever it was.
std::vector<double> crank_reference(const Cycle& cycle, const EvenLog& log, bool servo_only,
                                    double cutoff_hz) {
  const std::size_t count = log.angles.size();
  const auto steady = [&](std::size_t i) { return log.angles[0].crank + cycle.speed() * log.interval * i; };
  std::vector<Joints> lead(count);
  double mean_lead = 0;
  for (std::size_t i = 0; i < count; ++i) {
    lead[i].crank = log.angles[i].crank - steady(i);
    mean_lead += lead[i].crank / count;
  }
  lead = low_passed(std::move(lead), cutoff_hz * log.interval);
  std::vector<double> angles(count);
  for (std::size_t i = 0; i < count; ++i) angles[i] = steady(i) + (servo_only ? lead[i].crank : mean_lead);
  return angles;
}

/// The motion that the cam asks for, midway through each interval.
std::vector<Jet<Joints>> motion_along(const Cycle& cycle, const std::vector<double>& crank, double interval) {
  std::vector<Jet<Joints>> motion;
  for (std::size_t sample = 0; sample < crank.size(); ++sample) {
    const std::size_t i = std::clamp<std::size_t>(sample, 1, crank.size() - 3);
    const double speed = (crank[i + 1] - crank[i]) / interval;
    const double acceleration =
        (crank[i + 2] - crank[i + 1] - crank[i] + crank[i - 1]) / (2 * square(interval));
    const double angle = crank[sample] + speed * interval / 2;
    const Jet<double> cam = cycle.at(angle).cam;
    motion.push_back({{angle, cam.value},
                      {speed, cam.first * speed},
                      {acceleration, cam.second * speed * speed + cam.first * acceleration}});
  }
  return motion;
}

/// The mean over the turns at each row's angle. The log's ends, where the filter is least sure, count only
/// where nothing else covers the angle.
std::vector<Joints> by_crank_angle(const std::vector<double>& crank, const std::vector<Joints>& values,
                                   std::size_t steps) {
  const double per_angle = steps / two_pi;
  const double sweep = std::abs(crank.back() - crank.front());
  const double width = std::max(1.0, 2 * per_angle * sweep / (crank.size() - 1));
  std::vector<Joints> rows(steps + 1);
  std::vector<double> weights(steps);
  for (std::size_t i = 0; i < crank.size(); ++i) {
    const double from_end = std::min(std::abs(crank[i] - crank.front()), std::abs(crank.back() - crank[i]));
    const double trust = 1e-3 + square(std::min(1.0, from_end / radians(20)));
    const double place = crank[i] * per_angle;
    const bool is_end = i == 0 || i + 1 == crank.size();
    const double reach = is_end ? width + 0.002 * steps : width;  // Bridges what a log may lack of a turn
    for (auto row = static_cast<long>(std::ceil(place - reach)); row <= place + reach; ++row) {
      const double weight = trust * (1 - std::abs(row - place) / reach);
      const auto within =
          static_cast<std::size_t>(row - steps * std::floor(static_cast<double>(row) / steps));
      rows[within] = rows[within] + weight * values[i];
      weights[within] += weight;
    }
  }
  for (std::size_t row = 0; row < steps; ++row) {
    if (weights[row] <= 0) {
      throw CannotAnswer(code::not_enough_data,
                         fmt::format("the crank jumps past {:.1f}° in the log: log it at a steady speed",
                                     360.0 * row / steps));
    }
    rows[row] = 1 / weights[row] * rows[row];
  }
  rows.back() = rows.front();
  return rows;
}

/// A torque of the wrong sign, or from the wrong side of a gearbox, would make a harmful table.
void check_torque(const EvenLog& log, const std::vector<Joints>& modelled, double Joints::*joint,
                  const char* name, Warnings& warnings) {
  double logged = 0;
  double expected = 0;
  double product = 0;
  for (std::size_t i = 0; i < modelled.size(); ++i) {
    logged += square(log.torques[i].*joint);
    expected += square(modelled[i].*joint);
    product += log.torques[i].*joint * modelled[i].*joint;
  }
  if (product < -0.8 * std::sqrt(logged * expected)) {
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format("the {} torque runs opposite to the model's: log it counter-clockwise positive", name));
  }
  if (logged > expected / 4 && logged < 4 * expected) return;
  const std::string finding = fmt::format(
      "the {} torque is {} N m rms in the log and {} N m in the model: check the masses, "
      "and that the log has the whole torque at the link, not at the motor",
      name, significant(std::sqrt(logged / modelled.size())),
      significant(std::sqrt(expected / modelled.size())));
  constexpr double beyond_any_model = 20;
  if (std::max(logged, expected) > square(beyond_any_model) * std::min(logged, expected))
    throw CannotAnswer(code::model_mismatch, finding + ", in N m");
  warnings.push_back({code::torque_unlike_model, finding});
}

}  // namespace

FeedTable learn_from_log(const Cycle& cycle, const Loads& loads, const LearningOptions& options,
                         const TrialLog& log) {
  FeedTable table{options.laws.front(), options.servo_only || !log.has_crank_torque};
  const EvenLog even = evened(log);
  const std::size_t count = even.angles.size();
  LogScore score{.turns = require_a_steady_turn(cycle, even), .rate = 1 / even.interval};
  score.cutoff_hz = options.cutoff_hz > 0 ? *options.cutoff_hz : usual_cutoff(cycle.period(), score.rate);

  const std::vector<double> crank = crank_reference(cycle, even, table.servo_only, score.cutoff_hz);
  std::vector<Joints> errors;
  for (std::size_t i = 0; i < count; ++i) {
    const Joints error{table.servo_only ? 0 : crank[i] - even.angles[i].crank,
                       std::remainder(cycle.at(crank[i]).cam.value - even.angles[i].servo, two_pi)};
    errors.push_back(error);
    score.peak_error = score.peak_error.at_least(error);
    score.rms_error = score.rms_error + 1.0 / count * Joints{square(error.crank), square(error.servo)};
  }
  score.rms_error = {std::sqrt(score.rms_error.crank), std::sqrt(score.rms_error.servo)};
  if (score.peak_error.largest() > largest_credible_error) {
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format("the log is up to {:.1f}° from this linkage's cam: log the links' own angles, "
                    "counter-clockwise from +x, and check the lengths and the elbow",
                    degrees(score.peak_error.largest())));
  }

  const FeedForward teacher(cycle.mechanism(), Dynamics(cycle.mechanism(), loads),
                            motion_along(cycle, crank, even.interval), even.interval);
  check_torque(even, teacher.modelled(), &Joints::servo, "servo", table.warnings);
  if (!table.servo_only) check_torque(even, teacher.modelled(), &Joints::crank, "crank", table.warnings);
  table.logs = {score};
  table.feed = by_crank_angle(
      crank, teacher.next(table.law, errors, even.torques, score.cutoff_hz, FeedForward::Start::in_motion),
      options.table_steps);
  table.logged_torques = by_crank_angle(crank, even.torques, options.table_steps);
  table.errors = by_crank_angle(crank, errors, options.table_steps);
  return table;
}

FeedTable latest_unless_grown(std::vector<FeedTable> lessons) {
  std::vector<LogScore> scores;
  scores.reserve(lessons.size());
  for (const FeedTable& lesson : lessons) scores.push_back(lesson.logs.front());
  const auto error_of = [](const LogScore& score) { return score.rms_error.largest(); };
  const auto best = std::ranges::min_element(scores, {}, error_of);
  if (error_of(scores.back()) > notable_growth * error_of(*best)) {
    throw CannotAnswer(
        code::error_grew,
        fmt::format("the error has grown from {} rad rms in log {} to {} in the last: go back to the "
                    "table that log {} ran with, and stop there or set a lower filter under [learn]",
                    significant(error_of(*best)), best - scores.begin() + 1,
                    significant(error_of(scores.back())), best - scores.begin() + 1));
  }
  lessons.back().logs = std::move(scores);
  return std::move(lessons.back());
}

}  // namespace heavyspot::linkage
