#include "views/levels.h"

#include <algorithm>

#include "core/statistics.h"
#include "signal/excerpt.h"
#include "signal/extremes.h"
#include "signal/waveform.h"

namespace heavyspot::views {
namespace {

Levels levels_of(std::span<const float> samples, double gain) {
  const float* x = samples.data();
  const std::size_t count = samples.size();
  double sum = 0;
  double squares = 0;
#pragma omp simd reduction(+ : sum, squares)
  for (std::size_t i = 0; i < count; ++i) {
    sum += x[i] - x[0];
    squares += square(x[i] - x[0]);
  }
  const auto [low, high] = extremes(samples);
  return {count, gain * (x[0] + sum / count),
          square(gain) * std::max(0.0, squares / count - square(sum / count)),
          std::min(gain * low, gain * high), std::max(gain * low, gain * high)};
}

void add_close_up(const Subject& subject, std::size_t turns, Waveforms& view) {
  constexpr std::size_t most_points = 2000;
  const Grid grid(subject);
  const Span span = close_up(subject, turns);
  if (span.to_s - span.from_s > 0.9 * subject.duration_s() && !subject.track) return;
  const Excerpt excerpt = excerpt_of(grid, span, subject);
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    const Trace trace = trace_of(excerpt.signals[c], grid.time_of(excerpt.first), grid.rate(), most_points);
    const double gain = subject.signals[c].gain();
    auto& points = view.close_up.emplace_back();
    for (const float value : trace.values)
      points.emplace_back(trace.first_s + points.size() * trace.step_s, gain * value);
  }
  if (!subject.track) return;
  for (const TurnMark& mark : subject.track->marks.turns) {
    if (mark.time_s >= span.from_s && mark.time_s <= span.to_s) view.marks_s.push_back(mark.time_s);
  }
}

}  // namespace

void Levels::add(const Levels& more) {
  count += more.count;
  const double share = 1.0 * more.count / count;
  variance = std::lerp(variance, more.variance, share) + share * (1 - share) * square(more.mean - mean);
  mean = std::lerp(mean, more.mean, share);
  least = std::min(least, more.least);
  most = std::max(most, more.most);
}

std::vector<Slice> slices_of(const Subject& subject, std::size_t most_frames,
                             const std::vector<double>& ends_s) {
  const Layout& layout = subject.source->layout();
  const double rate_hz = subject.rate_hz();
  std::vector<Slice> slices;
  double end_s = 0;
  read_blocks(subject, [&](const Block& block, std::size_t frame) {
    const auto time_of = [&](std::size_t k) { return time_of_frame(layout, block, frame, k); };
    const auto is_gap = [&](double from_s, double to_s) {
      return (to_s - from_s) * rate_hz > gap_in_samples;
    };
    for (std::size_t first = 0, end = 0; first < block.frames; first = end) {
      const double time_s = time_of(first);
      const bool follows_gap = !slices.empty() && is_gap(slices.back().span.to_s, time_s);
      // A record full of gaps is cut at only so many of them.
      const bool is_cut =
          follows_gap && slices.size() < 2 * (subject.frames() / most_frames + ends_s.size()) + 1000;
      if (slices.empty() || is_cut || time_s >= end_s || slices.back().signals[0].count == most_frames) {
        slices.push_back({{time_s}, follows_gap, std::vector<Levels>(subject.signals.size())});
        const auto next = std::ranges::upper_bound(ends_s, time_s);
        end_s = next == ends_s.end() ? HUGE_VAL : *next;
      }
      Slice& slice = slices.back();
      const std::size_t last = std::min(block.frames, first + most_frames - slice.signals[0].count);
      end = first + 1;
      while (end < last && time_of(end) < end_s && !is_gap(time_of(end - 1), time_of(end))) ++end;
      slice.span.to_s = time_of(end - 1);
      for (std::size_t c = 0; c < slice.signals.size(); ++c) {
        const Signal& signal = subject.signals[c];
        slice.signals[c].add(
            levels_of(block.channel(signal.index).subspan(first, end - first), signal.gain()));
      }
    }
    return true;
  });
  return slices;
}

Waveforms waveforms_of(const Subject& subject, std::size_t most_slices, std::size_t turns) {
  constexpr std::size_t most_values = 1 << 21;
  Waveforms view{(subject.frames() - 1) / std::min(most_slices, most_values / subject.signals.size()) + 1};
  view.slices = slices_of(subject, view.frames_a_slice);
  view.whole.resize(subject.signals.size());
  for (const Slice& slice : view.slices) {
    for (std::size_t c = 0; c < view.whole.size(); ++c) view.whole[c].add(slice.signals[c]);
  }
  add_close_up(subject, turns, view);
  return view;
}

}  // namespace heavyspot::views
