#include "signal/keyphase/index_picker.h"

#include <algorithm>

namespace heavyspot {
namespace {

/// Whether `pulse` is the rest of `previous` after a brief dropout, as a contact or a creased tape gives.
bool is_bounce(const Pulse& previous, const Pulse& pulse) {
  return previous.after_s < previous.before_s &&
         pulse.before_s < std::min(0.025 * previous.before_s, 0.25 * (previous.after_s + pulse.after_s));
}

}  // namespace

IndexPicker::IndexPicker(int pulses_per_turn, double rate_hz)
    : reach_(pulses_per_turn == 1 ? 4 : pulses_per_turn),
      margin_s_(1.5 / rate_hz),
      feature_(pulses_per_turn == 1 ? Feature::width : Feature::undecided) {}

double IndexPicker::size_of(std::size_t i, Feature feature) const {
  if (feature == Feature::width) return leading_votes_ > 0 ? pulses_[i].after_s : pulses_[i].before_s;
  return i > 0 ? pulses_[i].time_s - pulses_[i - 1].time_s : 0;
}

/// Asking for a larger one on both sides means that a change of speed outdoes nothing.
bool IndexPicker::is_outdone(std::size_t i, Feature feature) const {
  const double clearly_larger = 1.35 * size_of(i, feature) + margin_s_;
  bool before = false;
  bool after = false;
  for (std::size_t away = 1; away <= reach_; ++away) {
    before = before || (away <= i && size_of(i - away, feature) > clearly_larger);
    after = after || (i + away < pulses_.size() && size_of(i + away, feature) > clearly_larger);
  }
  const bool near_start = i < reach_;
  const bool near_end = i + reach_ >= pulses_.size();
  return (before && (after || near_end)) || (after && near_start);
}

bool IndexPicker::shows_index(Feature feature) const {
  double judged = 0;
  double standing = 0;
  for (std::size_t i = reach_; i + reach_ < pulses_.size(); ++i) {
    ++judged;
    standing += is_outdone(i, feature) ? 0 : 1;
  }
  return judged >= 2 * reach_ && standing <= 1.4 * judged / reach_;
}

void IndexPicker::sort(const std::vector<Pulse>& pulses, bool last, std::vector<Pulse>& kept,
                       std::vector<Pulse>& dropped) {
  for (const Pulse& pulse : pulses) {
    if (next_ < pulses_.size() && is_bounce(pulses_.back(), pulse)) {
      pulses_.back().after_s += pulse.before_s + pulse.after_s;
      continue;
    }
    pulses_.push_back(pulse);
    leading_votes_ = std::clamp(leading_votes_ + (pulse.after_s < pulse.before_s ? 1 : -1), -16, 16);
    if (feature_ != Feature::undecided || pulses_.size() >= 10 * reach_) judge(reach_, kept, dropped);
  }
  if (last) judge(0, kept, dropped);
}

void IndexPicker::judge(std::size_t held_back, std::vector<Pulse>& kept, std::vector<Pulse>& dropped) {
  if (feature_ == Feature::undecided) {
    feature_ = shows_index(Feature::width) ? Feature::width
               : shows_index(Feature::gap) ? Feature::gap
                                           : Feature::none;
  }
  while (next_ + held_back < pulses_.size()) {
    (has_index() && is_outdone(next_, feature_) ? dropped : kept).push_back(pulses_[next_]);
    if (++next_ > reach_ + 1) {
      pulses_.pop_front();
      --next_;
    }
  }
}

}  // namespace heavyspot
