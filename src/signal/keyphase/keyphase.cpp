#include "signal/keyphase/keyphase.h"

#include <algorithm>
#include <utility>

namespace heavyspot {

Keyphase::Keyphase(std::size_t channel, const KeyphaseOptions& options, double rate_hz)
    : channel_(channel),
      pulses_per_turn_(options.pulses_per_turn),
      edges_(options.edge, rate_hz, options.haste),
      picker_(options.pulses_per_turn, rate_hz),
      train_(rate_hz) {}

void Keyphase::push(const Block& block) {
  constexpr std::size_t slice = 8192;  // Keeps each stage's queue short, however long the block.
  for (std::size_t first = 0; first < block.frames; first += slice) {
    const std::size_t frames = std::min(slice, block.frames - first);
    const std::span<const double> times_s(block.times_s);
    std::vector<Pulse> pulses;
    edges_.push(block.channel(channel_).subspan(first, frames),
                times_s.empty() ? times_s : times_s.subspan(first, frames), pulses);
    pass_on(pulses, false);
  }
}

void Keyphase::finish() {
  std::vector<Pulse> pulses;
  edges_.finish(pulses);
  pass_on(pulses, true);
}

Marks Keyphase::take_marks(std::size_t turns) {
  Marks taken = std::exchange(marks_, {.has_index = marks_.has_index});
  marks_.turns.assign(taken.turns.begin() + turns, taken.turns.end());
  taken.turns.resize(turns);
  return taken;
}

void Keyphase::pass_on(const std::vector<Pulse>& pulses, bool last) {
  if (!pulses.empty()) last_pulse_ = pulses.back();
  std::vector<Pulse> kept;
  std::vector<Pulse> dropped;
  picker_.sort(pulses, last, kept, dropped);
  if (pulses_per_turn_ == 1) {
    for (const Pulse& pulse : dropped) marks_.strays_s.push_back(pulse.time_s);
  }
  marks_.has_index = picker_.has_index();
  train_.push(kept, last, marks_.has_index ? 1 : pulses_per_turn_, marks_);
}

}  // namespace heavyspot
