#include "signal/time_stamps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "signal/block_source.h"

namespace heavyspot {
namespace {

constexpr Code samples_missing{"samples-missing"};

/// The longest step that is routine, judged from the first steps: one that nine in ten stay within or, for
/// stamps given in bursts, the pause between bursts, in which most of the time passes.
double long_step(std::span<const double> t) {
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

/// Whether the step to stamp `i` only makes up for stamps that repeated, as those of few digits do.
bool makes_up_for_repeats(std::span<const double> t, std::size_t i) {
  const double mean_step = (t.back() - t.front()) / t.size();
  std::size_t first = i - 1;
  while (first > 0 && std::abs(t[first - 1] - t[i - 1]) < 1e-6 * mean_step) --first;
  return i - first > 1 && t[i] - t[i - 1] < gap_in_samples * (i - first) * mean_step;
}

}  // namespace

/// The straight line through the stamps, unless they themselves are the better account.
TimeBase::Stretch TimeBase::fit(std::span<const double> stamps_s) {
  const auto t = stamps_s;
  if (t.size() < 2) return {.count = 1, .start_s = t[0]};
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
    return {0, t.size(), origin, (t.back() - origin) / (count - 1), false};
  return {0, t.size(), start, step, true};
}

bool TimeBase::add(std::span<const double> stamps_s) {
  constexpr std::size_t most_gaps = 1'000'000;
  const auto t = stamps_s;
  if (t.empty()) return false;
  const double own_gap = gap_in_samples * long_step(t);
  const double gap_between_parts = std::max(own_gap, gap_s_);
  if (own_gap > 0) gap_s_ = own_gap;
  bool is_needed = false;
  bool follows_gap = false;
  std::size_t first = 0;
  const auto end_stretch = [&](std::size_t end) {
    Stretch& stretch = stretches_.emplace_back(fit(t.subspan(first, end - first)));
    stretch.first = frames_ + std::exchange(first, end);
    stretch.follows_gap = follows_gap;
    is_needed = is_needed || !stretch.is_even;
  };
  double before = frames_ > 0 ? last_stamp_s_ : t[0];
  for (std::size_t i = 0; i < t.size(); before = t[i++]) {
    if (std::abs(t[i] - before) <= (i > 0 ? gap_s_ : gap_between_parts) && std::abs(t[i]) < 1e30) continue;
    if (!(std::abs(t[i]) < 1e30))
      throw BadInput(code::bad_file,
                     fmt::format("the time at data row {} is no usable number", frames_ + i + 1));
    if (t[i] < before) {
      throw BadInput(code::bad_file,
                     fmt::format("time runs backwards at data row {}, from {:.9g} s to {:.9g} s: keep one "
                                 "record in a file, in the order taken",
                                 frames_ + i + 1, before, t[i]));
    }
    if (i > 0 && makes_up_for_repeats(t, i)) continue;
    if (i > 0) end_stretch(i);
    follows_gap = true;
    if (++gaps_ > most_gaps)
      throw BadInput(code::too_large, fmt::format("time has over {} gaps: record more evenly", most_gaps));
  }
  end_stretch(t.size());
  frames_ += t.size();
  last_stamp_s_ = t.back();
  return is_needed;
}

std::optional<double> TimeBase::rate_hz() const {
  if (frames_ < 2) return std::nullopt;
  double duration = 0;
  for (std::size_t k = 0; k < stretches_.size(); ++k) {
    const Stretch& stretch = stretches_[k];
    duration += stretch.step_s * (stretch.count - 1);
    if (k > 0 && !stretch.follows_gap) duration += stretch.start_s - stretches_[k - 1].end_s();
  }
  if (duration > 1e-15 * frames_) return (frames_ - 1 - gaps_) / duration;
  throw BadInput(
      code::bad_file,
      "the time column does not advance: save it with more digits, or remove it and give the rate");
}

bool TimeBase::is_even() const {
  const double step = 1 / rate_hz().value_or(1);
  const auto is_on_line = [&](double time_s, std::size_t frame) {
    return std::abs(time_s - start_s() - step * frame) <= 0.75 * step;
  };
  return gaps_ == 0 && std::ranges::all_of(stretches_, [&](const Stretch& stretch) {
           return stretch.is_even && is_on_line(stretch.start_s, stretch.first) &&
                  is_on_line(stretch.end_s(), stretch.first + stretch.count - 1);
         });
}

Warnings TimeBase::warnings() const {
  if (gaps_ == 0) return {};
  const auto after = std::ranges::find_if(stretches_, &Stretch::follows_gap);
  return {
      {samples_missing,
       fmt::format("samples are missing in {} place{}, first {:.3f} s into the record, before data row {}; "
                   "the turns there are not used",
                   gaps_, gaps_ == 1 ? "" : "s", after[-1].end_s() - start_s(), after->first + 1)}};
}

std::vector<double> TimeBase::times_s(std::size_t first, std::size_t count, std::span<const double> stamps_s,
                                      double previous_s) const {
  const double least_step = 1e-3 / rate_hz().value();
  std::vector<double> times(count);
  auto stretch = std::ranges::lower_bound(stretches_, first, {}, &Stretch::first);
  for (std::size_t i = 0; i < count; previous_s = times[i++]) {
    if (first + i == stretch->first + stretch->count) ++stretch;
    const double since_start =
        stretch->is_even ? stretch->start_s - start_s() + stretch->step_s * (first + i - stretch->first)
                         : stamps_s[i] - start_s();
    times[i] = std::max(since_start, previous_s + least_step);
  }
  return times;
}

}  // namespace heavyspot
