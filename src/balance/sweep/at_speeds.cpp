#include "balance/sweep/at_speeds.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "balance/sweep/sweep_vectors.h"
#include "core/statistics.h"
#include "core/text.h"
#include "rotor/resonances.h"

namespace heavyspot {
namespace {

constexpr double most_common_speeds = 120;
/// In standard deviations of a window.
constexpr double clear_of_ends = 2.5;
/// Over σ². A faster sweep has too few turns in a resonance to be sharpened to that blur.
constexpr double most_rate = 1.25;
/// Of a Hann window two turns wide, in turns squared.
constexpr double hann_variance = 1.0 / 3 - 2 / (pi * pi);

struct RunLeg {
  const Run* run;
  const RunRecording* recording;
  SweepVectors sweep;
};

std::vector<RunLeg> legs_in(const Job& job) {
  std::vector<RunLeg> legs;
  for (const Run& run : job.runs) {
    for (const RunRecording& recording : run.recordings) {
      if (!recording.is_sweep) continue;
      std::vector<SweepVectors> own = legs_of(sweep_vectors(job, recording));
      if (own.empty()) {
        throw CannotAnswer(
            code::not_enough_data,
            fmt::format("the speed hardly changes in run {}: record a run-up or a coast-down, or take it as "
                        "steady with sweep = false",
                        in_quotes(run.name)));
      }
      // A short leg, such as the start of a coast-down, would narrow the range for every run.
      const auto span = [](const SweepVectors& leg) {
        return std::abs(leg.turns.back().speed - leg.turns.front().speed);
      };
      const double widest = span(std::ranges::max(own, {}, span));
      std::erase_if(own, [&](const SweepVectors& leg) { return span(leg) < 0.9 * widest; });
      for (SweepVectors& leg : own) legs.push_back({&run, &recording, std::move(leg)});
    }
  }
  return legs;
}

double fast_rate(const SweepVectors& leg) {
  std::vector<double> rates;
  rates.reserve(leg.turns.size());
  for (const SweepPoint& turn : leg.turns) rates.push_back(std::abs(turn.acceleration));
  return quantile(rates, 0.75);
}

std::vector<double> saved_speeds(const Job& job) {
  if (!job.coefficients) return {};
  if (!are_from_sweeps(*job.coefficients)) {
    throw CannotAnswer(code::speed_mismatch,
                       "the saved coefficients are from steady runs, and these runs are sweeps: record a few "
                       "seconds at their speed, or give each sweep that speed to read it at");
  }
  std::vector<double> speeds;
  for (const Row& row : job.coefficients->rows) {
    if (row.speed) speeds.push_back(row.speed->si);
  }
  std::ranges::sort(speeds);
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  return speeds;
}

struct CommonSpeeds {
  std::vector<double> speeds;
  double blur = 0;  ///< σ, which is also their spacing
};

CommonSpeeds common_speeds(const Job& job, const std::vector<RunLeg>& legs) {
  SpeedRange range{0, HUGE_VAL};
  double rate = 0;
  for (const RunLeg& leg : legs) {
    const auto [least, most] = std::ranges::minmax(leg.sweep.turns, {}, &SweepPoint::speed);
    range = {std::max(range.least, least.speed), std::min(range.most, most.speed)};
    rate = std::max(rate, fast_rate(leg.sweep));
  }
  CommonSpeeds common{saved_speeds(job),
                      std::max(std::sqrt(rate), (range.most - range.least) / most_common_speeds)};
  if (common.speeds.size() > 1)
    common.blur = (common.speeds.back() - common.speeds.front()) / (common.speeds.size() - 1.0);
  if (rate > most_rate * square(common.blur)) {
    throw CannotAnswer(code::speed_mismatch,
                       fmt::format("the sweep, at {:.0f} rpm a second, is too fast to compare with the saved "
                                   "coefficients: record it at up to {:.0f}",
                                   rpm({rate}), rpm({square(common.blur)})));
  }
  const double margin = clear_of_ends * std::hypot(common.blur, rate / common.blur);
  if (common.speeds.size() > 1) {
    std::erase_if(common.speeds, [&](double speed) {
      return speed < range.least + margin / 2 || speed > range.most - margin / 2;
    });
  } else {
    common.speeds.clear();
    for (int n = 0; range.least + 2 * margin + n * common.blur < range.most; ++n)
      common.speeds.push_back(range.least + margin + n * common.blur);
  }
  if (common.speeds.size() > 1) return common;
  throw CannotAnswer(
      code::speed_mismatch,
      "the sweeps have too few speeds in common: record each run over the same range, and no faster than "
      "a few seconds from end to end");
}

/// None if no turn lies near that speed, as in a gap.
std::optional<Reading> reading_at(const SweepVectors& leg, Index channel, double speed, double blur) {
  const std::vector<SweepPoint>& turns = leg.turns;
  double rate = 0;
  double near = 0;
  for (const SweepPoint& turn : turns) {
    if (std::abs(turn.speed - speed) > 3 * blur) continue;
    rate += turn.acceleration;
    ++near;
  }
  if (near < 2) return std::nullopt;
  rate /= near;
  // The tracker's own window has already blurred a fast sweep a little.
  const double tracked = hann_variance * square(rate * two_pi / speed);
  const Phasor variance(std::max(square(blur) - tracked, square(blur) / 2), rate);
  Phasor sum;
  Phasor total;
  double noise = 0;
  for (Index k = 1; k + 1 < std::ssize(turns); ++k) {
    const Phasor exponent = -square(turns[k].speed - speed) / (2.0 * variance);
    if (exponent.real() < -9) continue;
    const Phasor weight = std::exp(exponent) * (turns[k + 1].speed - turns[k - 1].speed);
    sum += weight * leg.vectors(k, channel);
    total += weight;
    noise += std::norm(weight) * leg.variances(k, channel);
  }
  if (total == 0.0 || sum == 0.0) return std::nullopt;
  return Reading{
      .value = sum / total, .speed = Speed{speed}, .scatter = std::sqrt(2 * noise / 3) / std::abs(total)};
}

std::string condition_at(const std::string& condition, double speed) {
  return fmt::format("{}{}{:.1f}{}", condition, condition.empty() ? "" : ", ", rpm({speed}), speed_mark);
}

void require_all_swept(const Job& job, const std::vector<RunLeg>& legs) {
  for (const Run& run : job.runs) {
    const auto swept =
        std::ranges::find(legs, run.condition, [](const RunLeg& leg) { return leg.run->condition; });
    if (swept == legs.end() || std::ranges::find(legs, &run, &RunLeg::run) != legs.end()) continue;
    throw CannotAnswer(code::speed_mismatch,
                       fmt::format("run {} is a sweep but run {} is steady, so they cannot be compared: give "
                                   "the sweep a speed to read it "
                                   "at, or write sweep = true for the other if it is one",
                                   in_quotes(swept->run->name), in_quotes(run.name)));
  }
}

}  // namespace

bool are_from_sweeps(const Sensitivity& saved) {
  return std::ranges::any_of(saved.rows, [&](const Row& row) {
    const Row& first = saved.rows.front();
    return row.name == first.name && row.condition == first.condition && row.speed != first.speed;
  });
}

Job at_common_speeds(const Job& job) {
  const std::vector<RunLeg> legs = legs_in(job);
  require_all_swept(job, legs);
  const auto [speeds, blur] = common_speeds(job, legs);
  Job steady = with_slow_roll(job);
  steady.runs.clear();
  for (const Run& run : job.runs) {
    if (std::ranges::any_of(run.readings, [](const auto& reading) { return reading.has_value(); }))
      steady.runs.push_back(run);
    for (const RunLeg& leg : legs) {
      for (std::size_t n = 0; leg.run == &run && n < speeds.size(); ++n) {
        Run& at_speed = steady.runs.emplace_back(Run{
            .name = run.name, .condition = condition_at(run.condition, speeds[n]), .weights = run.weights});
        at_speed.readings.resize(job.sensors.size());
        for (Index c = 0; c < leg.sweep.vectors.cols(); ++c)
          at_speed.readings[leg.recording->inputs[c].sensor] = reading_at(leg.sweep, c, speeds[n], blur);
      }
    }
  }
  for (std::size_t i = 0; steady.coefficients && i < steady.coefficients->rows.size(); ++i) {
    Row& row = steady.coefficients->rows[i];
    if (row.speed) row.condition = condition_at(row.condition, row.speed->si);
  }
  return steady;
}

std::string condition_without_speed(const std::string& condition) {
  if (!condition.ends_with(speed_mark)) return condition;
  const std::size_t comma = condition.rfind(", ");
  return condition.substr(0, comma == std::string::npos ? 0 : comma);
}

}  // namespace heavyspot
