#include "balance/advice/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "balance/advice/trial_history.h"
#include "balance/estimate.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot {
namespace {

using MassFrom = TrialAdvice::MassFrom;
using AngleFrom = TrialAdvice::AngleFrom;

constexpr double safe_share_of_weight = 0.07;
// Shares of the readings by which a trial moves them.
constexpr double sound_effect = 0.2;
constexpr double wanted_effect = 0.4;
constexpr double effect_with_a_direction = 0.03;
constexpr double most_step_up = 3;

std::optional<Speed> fastest_speed(const Job& job) {
  std::optional<Speed> fastest = job.nameplate.speed;
  for (const Run& run : job.runs) {
    for (const auto& reading : run.readings) {
      if (reading) fastest = std::max(fastest, reading->speed);
    }
  }
  return fastest;
}

std::optional<double> mass_by_rotor_weight(const Job& job, const Plane& plane) {
  const auto speed = fastest_speed(job);
  if (!speed || !job.nameplate.mass || !plane.radius) return std::nullopt;
  return safe_trial_mass(*job.nameplate.mass, *plane.radius, *speed);
}

/// Below the first critical speed the shaft is highest at its heavy spot.
std::optional<double> opposite_high_spot(const Job& job) {
  for (std::size_t s = 0; s < job.sensors.size() && !job.runs.empty(); ++s) {
    const Sensor& sensor = job.sensors[s];
    const auto& reading = job.runs.front().readings[s];
    if (!reading || !reading->has_phase || !sensor.direction || !job.geometry.keyphase_angle ||
        sensor.importance == 0)
      continue;
    constexpr std::array motions{Dimension::length, Dimension::velocity, Dimension::acceleration};
    const auto derivatives = std::ranges::find(motions, sensor.scale.unit.dimension) - motions.begin();
    if (derivatives == std::ssize(motions)) continue;
    return std::arg(reading->value - sensor.runout) - derivatives * pi / 2 + *sensor.direction -
           *job.geometry.keyphase_angle + pi;
  }
  return std::nullopt;
}

TrialAdvice first_trial(const Job& job, std::size_t p, const std::vector<TrialHistory>& histories) {
  const Plane& plane = job.planes[p];
  TrialAdvice advice{.plane = p};
  std::optional<std::size_t> neighbour;
  for (std::size_t other = 0; other < histories.size(); ++other) {
    if (histories[other].mass > 0 && (!neighbour || other < p)) neighbour = other;
  }
  if (const auto mass = mass_by_rotor_weight(job, plane)) {
    advice.piece.mass = *mass;
  } else if (neighbour && plane.radius.has_value() == job.planes[*neighbour].radius.has_value()) {
    const double leverage = plane.radius ? job.planes[*neighbour].radius.value().si / plane.radius->si : 1;
    advice.piece.mass = leverage * histories[*neighbour].mass *
                        std::min(1.0, wanted_effect / histories[*neighbour].effect.value_or(0));
    advice.mass_from = MassFrom::other_plane;
  } else {
    throw BadInput(
        code::missing_key,
        fmt::format("a safe trial mass depends on the rotor: under [machine] give its mass and speed, "
                    "and give plane {} a radius",
                    in_quotes(plane.name)));
  }
  if (neighbour && histories[*neighbour].helpful_angle &&
      histories[*neighbour].effect > effect_with_a_direction) {
    advice.piece.angle = histories[*neighbour].helpful_angle.value();
    advice.angle_from = AngleFrom::other_plane;
  } else if (const auto angle = opposite_high_spot(job)) {
    advice.piece.angle = *angle;
    advice.angle_from = AngleFrom::high_spot;
  }
  return advice;
}

TrialAdvice next_position(std::size_t plane, const TrialHistory& history) {
  std::vector<double> angles = history.angles;
  std::ranges::sort(angles);
  angles.push_back(angles.front() + two_pi);
  std::size_t widest = 0;
  for (std::size_t k = 1; k + 1 < angles.size(); ++k) {
    if (angles[k + 1] - angles[k] > angles[widest + 1] - angles[widest]) widest = k;
  }
  const double step = history.angles.size() == 1 ? two_pi / 3 : (angles[widest + 1] - angles[widest]) / 2;
  return {plane, {history.mass, angles[widest] + step}, MassFrom::earlier_trial, AngleFrom::widest_gap};
}

TrialAdvice heavier_trial(std::size_t plane, const TrialHistory& history) {
  const double effect = history.effect.value();
  const bool has_direction = history.helpful_angle && effect > effect_with_a_direction;
  return {plane,
          {history.mass * std::min(most_step_up, wanted_effect / effect),
           has_direction ? history.helpful_angle.value() : history.angles.back()},
          MassFrom::earlier_trial,
          has_direction ? AngleFrom::earlier_trial : AngleFrom::nothing};
}

std::optional<TrialAdvice> ideal_trial(const Job& job) {
  std::vector<TrialHistory> histories;
  histories.reserve(job.planes.size());
  for (std::size_t p = 0; p < job.planes.size(); ++p) histories.push_back(trial_history(job, p));
  std::optional<std::size_t> weakest;
  for (std::size_t p = 0; p < histories.size() && !job.coefficients; ++p) {
    const TrialHistory& history = histories[p];
    if (history.angles.empty()) return first_trial(job, p, histories);
    if (job.method == Method::amplitude_only && history.angles.size() < 3) return next_position(p, history);
    if (history.effect && history.effect < (weakest ? histories[*weakest].effect : sound_effect)) weakest = p;
  }
  return weakest ? std::optional(heavier_trial(*weakest, histories[*weakest])) : std::nullopt;
}

/// Rounds the mass down, as it is a safe bound, and moves to the nearest free hole.
void make_fittable(const Plane& plane, Piece& piece) {
  const double room = plane.max_mass - total_mass(plane.existing);
  double nearest = two_pi;
  const double wanted = piece.angle;
  for (int h = 0; h < std::ssize(plane.holes); ++h) {
    const double away = std::abs(std::remainder(plane.holes[h].angle - wanted, two_pi));
    const bool is_full = std::ranges::count(plane.existing, h + 1, &Piece::hole) >= plane.max_per_hole;
    if (plane.holes[h].is_blocked || is_full || away >= nearest) continue;
    nearest = away;
    piece.angle = plane.holes[h].angle;
    piece.hole = h + 1;
    piece.leverage = plane.leverage();
  }
  if (room <= 0)
    throw CannotAnswer(
        code::out_of_range,
        fmt::format("plane {} is at its max_mass: take a weight off for the trial", in_quotes(plane.name)));
  piece.mass = std::min({piece.mass / piece.leverage, room, plane.max_mass_per_hole});
  const auto size =
      std::ranges::find_if(plane.stock, [&](double mass) { return mass <= piece.mass * (1 + 1e-9); });
  if (size != plane.stock.end()) piece.mass = *size;
}

}  // namespace

double safe_trial_mass(Mass rotor, Length radius, Speed speed) {
  return safe_share_of_weight * rotor.si * standard_gravity / (radius.si * square(speed.si));
}

std::optional<TrialAdvice> advise_trial(const Job& job) {
  std::optional<TrialAdvice> advice = learns_from_trials(job.method) ? ideal_trial(job) : std::nullopt;
  if (!advice) return advice;
  const Plane& plane = job.planes[advice->plane];
  make_fittable(plane, advice->piece);
  if (const auto safe = mass_by_rotor_weight(job, plane)) {
    advice->share_of_rotor_weight = safe_share_of_weight * std::abs(advice->piece.weight()) / *safe;
  }
  return advice;
}

}  // namespace heavyspot
