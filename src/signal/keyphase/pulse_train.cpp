#include "signal/keyphase/pulse_train.h"

#include <algorithm>
#include <span>

namespace heavyspot {
namespace {

constexpr std::size_t links_to_lock = 6;
constexpr std::size_t pulses_to_lock = 24;  // Enough to see those links among strays.
constexpr std::size_t pulses_recovered = 64;

}  // namespace

void PulseTrain::push(const std::vector<Pulse>& pulses, bool last, int pulses_a_mark, Marks& marks) {
  pulses_a_mark_ = pulses_a_mark;
  for (const Pulse& pulse : pulses) {
    if (!times_s_.empty() && pulse.time_s <= times_s_.back()) continue;
    pulses_.push_back(pulse);
    times_s_.push_back(pulse.time_s);
  }
  while (chain_ ? follow(last, marks) : try_to_lock(last, marks)) {
  }
  if (chain_) forget_before(next_);
  if (last) give_up_before(pulses_.size(), marks);
}

bool PulseTrain::try_to_lock(bool last, Marks& marks) {
  const std::size_t waiting = pulses_.size() - next_;
  if (waiting < (last ? 3 : pulses_to_lock)) return false;
  // A record of very few pulses is taken if every one of them fits.
  const bool is_whole_record = last && next_ == 0 && marks.turns.empty() && marks.unmatched_heights.empty();
  const std::size_t links = is_whole_record ? std::min(waiting - 1, links_to_lock) : links_to_lock;
  if (!starts_a_train(std::span(times_s_).subspan(next_, std::min(waiting, pulses_to_lock)), sample_s_,
                      links)) {
    if (++next_ > 2 * pulses_recovered) give_up_before(next_ - pulses_recovered, marks);
    return true;
  }
  counted_ = 0;
  chain_.emplace(std::vector{times_s_[next_], times_s_[next_ + 1]}, sample_s_);
  recover_earlier_turns(marks);
  for (int i = 0; i < 2; ++i, ++next_) emit(times_s_[next_], pulses_[next_], marks);
  return true;
}

/// Follows the train backwards from where it was locked, by negating time.
void PulseTrain::recover_earlier_turns(Marks& marks) {
  std::vector<double> earlier_s;
  for (std::size_t i = next_; i-- > 0;) earlier_s.push_back(-times_s_[i]);
  PulseChain backwards({-times_s_[next_ + 1], -times_s_[next_]}, sample_s_);
  std::vector<TurnMark> recovered;
  std::size_t first = next_;
  while (const auto link = backwards.extend(std::span(earlier_s).last(first))) {
    // What lost the train before is not a fault that can be mended from this side.
    if (!marks.turns.empty() && (link->edge > 0 || link->turns > 1)) break;
    for (std::size_t i = 0; i < link->edge; ++i) marks.strays_s.push_back(times_s_[--first]);
    for (int k = link->turns; k > 1; --k) recovered.push_back({.time_s = -backwards.times_s().end()[-k]});
    --first;
    recovered.push_back({.time_s = times_s_[first], .pulse = pulses_[first]});
  }
  give_up_before(first, marks);
  for (std::size_t i = recovered.size(); i-- > 0;) emit(recovered[i].time_s, recovered[i].pulse, marks);
}

bool PulseTrain::follow(bool last, Marks& marks) {
  const auto later_s = std::span(times_s_).subspan(next_);
  if (later_s.empty() || !(last || later_s.back() >= chain_->horizon_s() || chain_->is_on_time(later_s)))
    return false;
  const auto link = chain_->extend(later_s);
  // Edges that make a faster train of their own are not strays: the speed has jumped, as after a pause.
  if (!link ||
      (link->edge > 1 && starts_a_train(std::span(times_s_).subspan(next_ + 1), sample_s_, links_to_lock))) {
    chain_.reset();
    forget_before(next_);
    return true;
  }
  for (std::size_t i = 0; i < link->edge; ++i) marks.strays_s.push_back(times_s_[next_++]);
  for (int k = link->turns; k > 1; --k) emit(chain_->times_s().end()[-k], std::nullopt, marks);
  emit(times_s_[next_], pulses_[next_], marks);
  ++next_;
  return true;
}

void PulseTrain::emit(double time_s, const std::optional<Pulse>& pulse, Marks& marks) {
  if (!pulse) marks.missing_s.push_back(time_s);
  if (counted_ % pulses_a_mark_ == 0) marks.turns.push_back({time_s, counted_ > 0, pulse});
  ++counted_;
}

void PulseTrain::give_up_before(std::size_t end, Marks& marks) {
  for (std::size_t i = 0; i < end; ++i)
    marks.unmatched_heights.push_back(static_cast<float>(pulses_[i].height));
  forget_before(end);
}

void PulseTrain::forget_before(std::size_t end) {
  pulses_.erase(pulses_.begin(), pulses_.begin() + end);
  times_s_.erase(times_s_.begin(), times_s_.begin() + end);
  next_ -= std::min(next_, end);
}

}  // namespace heavyspot
