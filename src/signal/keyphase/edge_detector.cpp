#include "signal/keyphase/edge_detector.h"

#include <algorithm>

#include "signal/block_source.h"
#include "signal/extremes.h"

namespace heavyspot {
namespace {

// Shares of the swing. A fully differentiated pulse rests at one half, between them.
constexpr float arming_share = 0.38F;
constexpr float firing_share = 0.62F;

/// How far from an edge its levels are looked for.
constexpr std::size_t reach_in_parts = 16;

}  // namespace

EdgeDetector::EdgeDetector(Edge edge, double rate_hz, Haste haste)
    : sign_(edge == Edge::rising ? 1 : -1),
      rate_hz_(rate_hz),
      part_size_(static_cast<std::size_t>(std::clamp(rate_hz / 16, 32.0, 1e6))),
      parts_ahead_(haste == Haste::live ? 1 : PulseLevels::parts_ahead) {}

void EdgeDetector::push(std::span<const float> samples, std::span<const double> times_s,
                        std::vector<Pulse>& found) {
  const std::size_t kept = reach_in_parts * part_size_;
  if (scanned_ > 8 * kept) {
    const std::size_t spent = scanned_ - kept;
    samples_.erase(samples_.begin(), samples_.begin() + spent);
    if (!times_s_.empty()) times_s_.erase(times_s_.begin(), times_s_.begin() + spent);
    dropped_ += spent;
    measured_ -= spent;
    scanned_ -= spent;
  }
  samples_.insert(samples_.end(), samples.begin(), samples.end());
  times_s_.insert(times_s_.end(), times_s.begin(), times_s.end());
  if (sign_ < 0) std::for_each(samples_.end() - samples.size(), samples_.end(), [](float& x) { x = -x; });

  while (samples_.size() - measured_ >= part_size_) {
    measure_part(part_size_);
    if (levels_.parts_waiting() > parts_ahead_) scan_part(found);
  }
}

void EdgeDetector::finish(std::vector<Pulse>& found) {
  if (samples_.empty()) return;
  if (measured_ < samples_.size()) measure_part(samples_.size() - measured_);
  while (levels_.parts_waiting() > 0) scan_part(found);
  close_pulse(time_of(samples_.size() - 1), found);
}

void EdgeDetector::measure_part(std::size_t size) {
  const std::size_t overlap = measured_ > 0 ? 1 : 0;  // So that an edge between two parts counts in one.
  levels_.add(std::span(samples_).subspan(measured_ - overlap, size + overlap));
  measured_ += size;
}

void EdgeDetector::scan_part(std::vector<Pulse>& found) {
  const auto end = samples_.begin() + std::min(scanned_ + part_size_, measured_);
  auto at = samples_.begin() + scanned_;
  scanned_ = end - samples_.begin();
  const auto levels = levels_.take();
  if (!levels) return;
  const float arming = levels->low + arming_share * levels->swing();
  const float firing = levels->low + firing_share * levels->swing();
  while (true) {
    at = armed_ ? std::find_if(at, end, [=](float x) { return x > firing; })
                : std::find_if(at, end, [=](float x) { return x <= arming; });
    if (at == end) return;
    const std::size_t index = at++ - samples_.begin();
    if (armed_) {
      open_ = time_edge(index, *levels);
    } else {
      armed_at_s_ = time_of(index);
      close_pulse(armed_at_s_, found);
    }
    armed_ = !armed_;
  }
}

void EdgeDetector::close_pulse(double time_s, std::vector<Pulse>& found) {
  if (!open_) return;
  open_->after_s = time_s - open_->time_s;
  found.push_back(*open_);
  open_.reset();
}

std::optional<Pulse> EdgeDetector::time_edge(std::size_t trigger, Levels levels) const {
  const std::span<const float> x(samples_.data(), measured_);
  const auto step_within = [&](std::size_t reach) {
    const std::size_t back = std::min(reach, trigger);
    return Levels{extremes(x.subspan(trigger - back, back)).first,
                  extremes(x.subspan(trigger, std::min(reach, x.size() - trigger))).second};
  };
  // The edge has ended where looking twice as far adds little to its height.
  std::size_t reach = 1;
  Levels step = step_within(1);
  for (;; reach *= 2) {
    if (2 * reach > reach_in_parts * part_size_) return std::nullopt;
    const float nearer = step.swing();
    step = step_within(2 * reach);
    if (nearer > 0.35F * levels.swing() && step.swing() < 1.15F * nearer) break;
  }

  if (reach > 1 && (2 * reach > trigger || trigger + 2 * reach > x.size())) return std::nullopt;  // Cut off
  step = step_within(std::min(3 * reach, reach_in_parts * part_size_));
  const float halfway = step.low + step.swing() / 2;
  if (!(step.low < halfway)) return std::nullopt;
  std::size_t above = trigger;
  while (x[above] < halfway) ++above;
  while (x[above - 1] >= halfway) --above;
  const double interval = time_of(above) - time_of(above - 1);
  if (interval * rate_hz_ > gap_in_samples) return std::nullopt;
  const double time_s = time_of(above) - interval * (x[above] - halfway) / (x[above] - x[above - 1]);
  return Pulse{.time_s = time_s,
               .threshold = sign_ * halfway,
               .height = step.swing(),
               .rise_s = reach / rate_hz_,
               .before_s = time_s - armed_at_s_};
}

double EdgeDetector::time_of(std::size_t index) const {
  return times_s_.empty() ? (dropped_ + index) / rate_hz_ : times_s_[index];
}

}  // namespace heavyspot
