#include "balance/influence/speed_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace heavyspot::influence {
namespace {

// The accepted share is 2 % as people round it.
constexpr double accepted_share = 0.0205;
constexpr double refused_share = 0.025;

struct NamedSpeed {
  std::string name;
  Speed speed;
};

void compare_speeds(const NamedSpeed& first, const NamedSpeed& other, double refused, Warnings& warnings) {
  const double share = std::abs(other.speed.si / first.speed.si - 1);
  if (share <= accepted_share) return;
  const std::string finding =
      fmt::format("{} is at {:.0f} rpm and {} at {:.0f} rpm, {:.1f} % apart", other.name, rpm(other.speed),
                  first.name, rpm(first.speed), 100 * share);
  if (share > refused) {
    throw CannotAnswer(code::speed_mismatch,
                       fmt::format("{}. Vibration changes with speed, so they cannot be compared: repeat the "
                                   "run within 2 % of {:.0f} rpm. To balance at several speeds, give the "
                                   "runs of each speed their own condition",
                                   finding, rpm(first.speed)));
  }
  Warning warning{code::speed_mismatch, finding + ": keep runs within 2 %, and take a check run"};
  const auto same = [&](const Warning& given) { return given.message == warning.message; };
  if (std::ranges::none_of(warnings, same)) warnings.push_back(std::move(warning));
}

}  // namespace

void check_speeds(const Job& job, const RowData& data, Warnings& warnings) {
  std::vector<NamedSpeed> speeds;
  if (data.saved) {
    if (const auto speed = job.coefficients->rows[*data.saved].speed) {
      speeds.push_back({"the saved coefficients", *speed});
    }
  }
  for (const auto& [run, reading] : data.observations) {
    if (reading->speed) speeds.push_back({"run " + in_quotes(run->name), *reading->speed});
  }
  if (speeds.empty()) return;
  for (const NamedSpeed& other : speeds) compare_speeds(speeds.front(), other, refused_share, warnings);
  const auto [slowest, fastest] = std::ranges::minmax(speeds, {}, &NamedSpeed::speed);
  if (slowest.speed != speeds.front().speed && fastest.speed != speeds.front().speed)
    compare_speeds(slowest, fastest, HUGE_VAL, warnings);
}

double change_due_to_speed(const RowData& data) {
  double largest_difference = 0;
  double steepest = 0;
  for (const auto& [run, reading] : data.observations) {
    if (!reading->speed) continue;
    largest_difference = std::max(largest_difference, std::abs(reading->speed->si - data.row.speed->si));
    steepest = std::max(steepest, std::abs(reading->change_with_speed.value_or(0)));
  }
  for (const auto& [run, reading] : data.observations) {
    for (const auto& [other_run, other] : data.observations) {
      if (!reading->speed || !other->speed || !carry_same_weights(*run, *other_run)) continue;
      // Over a much smaller step than the one in question, the difference would be mostly noise.
      const double step = reading->speed->si - other->speed->si;
      if (step > largest_difference / 2)
        steepest = std::max(steepest, std::abs(reading->value - other->value) / step);
    }
  }
  return steepest * largest_difference;
}

}  // namespace heavyspot::influence
