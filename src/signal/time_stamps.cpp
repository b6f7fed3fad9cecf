#include "signal/time_stamps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "signal/block_source.h"

namespace heavyspot {
namespace {

constexpr Code samples_missing{"samples-missing"};

/// The longest step that is routine, judged from the first steps: one that nine in ten stay within or, for
/// stamps given in bursts, the pause between bursts, in which most of the time passes.
double long_step(const std::vector<double>& t) {
  constexpr std::size_t rare = 8;
  std::vector<double> steps;
  for (std::size_t i = 1; i < t.size() && steps.size() < 10'000; ++i) {
    if (t[i] > t[i - 1]) steps.push_back(t[i] - t[i - 1]);
  }
  if (steps.empty()) return 0;
  std::ranges::sort(steps);
  const auto routine_end = steps.end() - std::min(rare, steps.size() / 2);
  double half_the_time = std::accumulate(steps.begin(), routine_end, 0.0) / 2;
  const auto middle =
      std::find_if(steps.begin(), routine_end, [&](double step) { return (half_the_time -= step) <= 0; });
  return std::max(steps[steps.size() * 9 / 10], *middle);
}

struct Spacing {
  double step = 0;
  bool is_even = true;
};

/// Fits a straight line to stamps that have no gap, and moves them on to it if it is the better account.
Spacing straighten(std::span<double> t) {
  if (t.size() < 2) return {};
  const auto count = static_cast<double>(t.size());
  const double middle = (count - 1) / 2;
  const double origin = t[0];
  double mean = 0;
  double moment = 0;
#pragma omp simd reduction(+ : mean, moment)
  for (int i = 0; i < static_cast<int>(t.size()); ++i) {
    mean += t[i] - origin;
    moment += (i - middle) * (t[i] - origin);
  }
  const double step = 12 * moment / (count * (count * count - 1));
  const double start = origin + mean / count - step * middle;

  double farthest = 0;
  double least_step = HUGE_VAL;
  double crowded = 0;
#pragma omp simd reduction(max : farthest) reduction(min : least_step) reduction(+ : crowded)
  for (int i = 1; i < static_cast<int>(t.size()); ++i) {
    const double off = std::abs(t[i] - start - step * i);
    const double forward = t[i] - t[i - 1];
    farthest = off > farthest ? off : farthest;
    least_step = forward < least_step ? forward : least_step;
    crowded += forward < step / 4 ? 1.0 : 0.0;
  }
  if (farthest > 0.75 * step && least_step > 0 && 5 * crowded < t.size())
    return {(t.back() - origin) / (count - 1), false};
#pragma omp simd
  for (int i = 0; i < static_cast<int>(t.size()); ++i) t[i] = start + step * i;
  return {step, true};
}

}  // namespace

TimeBase time_base_of(std::vector<double> stamps_s) {
  std::vector<double>& t = stamps_s;
  if (t.size() < 2) return {};
  const double gap = gap_in_samples * long_step(t);
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 1; i < t.size(); ++i) {
    if (t[i] < t[i - 1] - gap) {
      throw BadInput(code::bad_file,
                     fmt::format("time runs backwards at data row {}, from {:.9g} s to {:.9g} s: keep one "
                                 "record in a file, in the order taken",
                                 i + 1, t[i - 1], t[i]));
    }
    if (t[i] > t[i - 1] + gap) starts.push_back(i);
  }
  starts.push_back(t.size());
  const std::size_t gaps = starts.size() - 2;

  double duration = 0;
  bool is_even = gaps == 0;
  for (std::size_t k = 0; k <= gaps; ++k) {
    const Spacing spacing = straighten(std::span(t).subspan(starts[k], starts[k + 1] - starts[k]));
    duration += spacing.step * (starts[k + 1] - starts[k] - 1);
    is_even = is_even && spacing.is_even;
  }
  if (!(duration > 1e-15 * t.size())) {
    throw BadInput(
        code::bad_file,
        "the time column does not advance: save it with more digits, or remove it and give the rate");
  }
  TimeBase base{.rate_hz = (t.size() - 1 - gaps) / duration};
  if (is_even) return base;

  const double origin = t[0];
  t[0] = 0;
  for (std::size_t i = 1; i < t.size(); ++i) t[i] = std::max(t[i] - origin, t[i - 1] + 1e-3 / *base.rate_hz);
  if (gaps > 0) {
    base.warnings.push_back(
        {samples_missing, fmt::format("samples are missing in {} place{}, first {:.3f} s into the record; "
                                      "the turns there are not used",
                                      gaps, gaps == 1 ? "" : "s", t[starts[1] - 1])});
  }
  base.times_s = std::move(t);
  return base;
}

}  // namespace heavyspot
