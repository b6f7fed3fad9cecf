#include "acquire/monitor/level_meter.h"

#include <algorithm>

#include "core/statistics.h"
#include "signal/extremes.h"

namespace heavyspot {

void LevelMeter::push(std::span<const float> samples, double time_s) {
  constexpr double slice_s = 0.1;
  constexpr double window_s = 1;
  if (slices_.empty() || time_s - slices_.back().start_s >= slice_s) slices_.push_back({time_s});
  while (time_s - slices_.front().start_s > window_s) slices_.pop_front();

  double sum = 0;
  double squares = 0;
  const float* x = samples.data();
#pragma omp simd reduction(+ : sum, squares)
  for (std::size_t k = 0; k < samples.size(); ++k) {
    sum += x[k];
    squares += square(x[k]);
  }
  const auto [low, high] = extremes(samples);
  Slice& slice = slices_.back();
  slice = {slice.start_s,           slice.count + samples.size(), slice.sum + sum,
           slice.squares + squares, std::min(slice.low, low),     std::max(slice.high, high)};
}

LevelMeter::Slice LevelMeter::whole() const {
  Slice all;
  for (const Slice& slice : slices_) {
    all = {0,
           all.count + slice.count,
           all.sum + slice.sum,
           all.squares + slice.squares,
           std::min(all.low, slice.low),
           std::max(all.high, slice.high)};
  }
  return all;
}

double LevelMeter::mean() const {
  const Slice all = whole();
  return all.count > 0 ? all.sum / all.count : 0;
}

double LevelMeter::level(Detector detector) const {
  const Slice all = whole();
  if (all.count == 0) return 0;
  if (detector == Detector::rms)
    return std::sqrt(std::max(all.squares / all.count - square(all.sum / all.count), 0.0));
  return (all.high - all.low) / (detector == Detector::peak ? 2.0 : 1.0);
}

}  // namespace heavyspot
