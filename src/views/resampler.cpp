#include "views/resampler.h"

#include <algorithm>

#include "core/vector_code.h"
#include "signal/excerpt.h"

namespace heavyspot::views {
namespace {

constexpr int sinc_lobes = 16;
constexpr int steps_a_lobe = 256;

/// One side of a sinc under a Kaiser window: flat to 0.42 of the rate, and 80 dB down from 0.58.
const std::vector<float>& sinc_table() {
  static const std::vector<float> table = [] {
    std::vector<float> values((sinc_lobes + 1) * steps_a_lobe);
    for (int k = 0; k < sinc_lobes * steps_a_lobe; ++k) {
      const double x = 1.0 * k / steps_a_lobe;
      values[k] = (k == 0 ? 1 : std::sin(pi * x) / (pi * x)) *
                  std::cyl_bessel_i(0, 8 * std::sqrt(1 - x * x / (sinc_lobes * sinc_lobes)));
    }
    return values;
  }();
  return table;
}

/// The table's values from `start` on, every `step`. Returns their sum.
HEAVYSPOT_VECTOR_CLONES float look_up_sinc(const float* table, float start, float step, int count,
                                           float* weights) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < count; ++i) {
    const float at = __builtin_fabsf(start + step * i);
    const int k = static_cast<int>(at);
    weights[i] = table[k] + (at - k) * (table[k + 1] - table[k]);
    sum += weights[i];
  }
  return sum;
}

/// About the first sample, so that a constant stays exactly that.
HEAVYSPOT_VECTOR_CLONES float weighted_mean(const float* samples, const float* weights, int count,
                                            float total) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < count; ++i) sum += weights[i] * (samples[i] - samples[0]);
  return samples[0] + sum / total;
}

}  // namespace

Resampler::Resampler(const Grid& grid, Span span, const Subject& subject,
                     const std::function<void(const Piece&)>& take)
    : grid_(grid), subject_(subject), take_(take), to_s_(span.to_s), next_(grid.first_from(span.from_s)) {
  held_.signals.resize(subject.signals.size());
  made_.signals.resize(subject.signals.size());
}

bool Resampler::push(const Block& block, std::size_t frame) {
  constexpr std::size_t most_at_once = 1 << 14;
  const Layout& layout = subject_.source->layout();
  const double rate_hz = subject_.rate_hz();
  const auto time_of = [&](std::size_t k) { return time_of_frame(layout, block, frame, k); };
  const auto follows_gap = [&](std::size_t k) {
    return !times_s_.empty() && (time_of(k) - times_s_.back()) * rate_hz > gap_in_samples;
  };
  for (std::size_t first = 0, end = 0; first < block.frames; first = end) {
    if (follows_gap(first)) finish();
    while (end < std::min(block.frames, first + most_at_once) && !follows_gap(end))
      times_s_.push_back(time_of(end++));
    Piece piece{held_.end()};
    for (const Signal& signal : subject_.signals)
      piece.signals.push_back(block.channel(signal.index).subspan(first, end - first));
    held_.append(piece);
    interpolate(false);
  }
  return grid_.time_of(next_) < to_s_;
}

void Resampler::finish() {
  if (!times_s_.empty()) interpolate(true);
  held_.drop(held_.size());
  times_s_.clear();
}

void Resampler::interpolate(bool last) {
  const double rate_hz = subject_.rate_hz();
  const double slack_s = 1e-6 / rate_hz;
  if (grid_.time_of(next_) < times_s_.front() - slack_s) next_ = grid_.first_from(times_s_.front());
  const std::size_t newest = times_s_.size() - 1;
  std::size_t k = 0;
  double width = 1;
  for (double time_s = 0; (time_s = grid_.time_of(next_)) < to_s_; next_ = grid_.known_from(next_ + 1)) {
    while (k < newest && times_s_[k + 1] <= time_s) ++k;
    const double after_s = grid_.time_of(next_ + 1);
    width = std::max(
        1.0, rate_hz * (std::isfinite(after_s) ? after_s - time_s : time_s - grid_.time_of(next_ - 1)));
    if (last ? time_s > times_s_.back() + slack_s : k + 1 + sinc_lobes * width > newest) break;
    if (made_.end() != next_) hand_over();
    add_point(k + (k < newest ? (time_s - times_s_[k]) / (times_s_[k + 1] - times_s_[k]) : 0), width);
  }
  hand_over();
  // Twice what the next point needs, as the one after it may be in a slower turn.
  const auto spent = static_cast<std::size_t>(std::max(0.0, k - 2 * sinc_lobes * width));
  held_.drop(spent);
  times_s_.erase(times_s_.begin(), times_s_.begin() + spent);
}

void Resampler::add_point(double place, double width) {
  const auto first = static_cast<std::size_t>(std::max(0.0, std::ceil(place - sinc_lobes * width)));
  const auto last = static_cast<std::size_t>(std::min<double>(held_.size() - 1, place + sinc_lobes * width));
  const int count = static_cast<int>(last + 1 - first);
  weights_.resize(count);
  const float total = look_up_sinc(sinc_table().data(), (first - place) * steps_a_lobe / width,
                                   steps_a_lobe / width, count, weights_.data());
  for (std::size_t c = 0; c < made_.signals.size(); ++c)
    made_.signals[c].push_back(weighted_mean(&held_.signals[c][first], weights_.data(), count, total));
}

void Resampler::hand_over() {
  if (made_.size() > 0) take_({made_.first, {made_.signals.begin(), made_.signals.end()}});
  made_.drop(made_.size());
  made_.first = next_;
}

}  // namespace heavyspot::views
