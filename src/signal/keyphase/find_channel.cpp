#include "signal/keyphase/find_channel.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/statistics.h"
#include "core/text.h"

#include "signal/keyphase/keyphase.h"
#include "signal/keyphase/quality.h"

namespace heavyspot {
namespace {

bool holds_pulses(const Keyphase& keyphase) {
  const Marks marks = without_pickup(keyphase.marks());
  if (keyphase_fault(marks, "") || !pulse_shape(marks).is_abrupt()) return false;
  // Regular knocks on a vibration channel ring, and differ in height from one to the next.
  std::vector<double> changes{0};
  for (std::size_t i = 1; i < marks.turns.size(); ++i) {
    const auto& before = marks.turns[i - 1].pulse;
    const auto& pulse = marks.turns[i].pulse;
    if (before && pulse) changes.push_back(std::abs(pulse->height / before->height - 1));
  }
  return median(changes) < 0.1 || 20 * marks.strays_s.size() < marks.turns.size();
}

/// Those of `candidates` that hold a regular train of abrupt pulses.
std::vector<std::size_t> pulse_channels(BlockSource& source, const std::vector<std::size_t>& candidates,
                                        const KeyphaseOptions& options) {
  constexpr std::size_t turns_enough = 32;
  const Layout& layout = source.layout();
  std::vector<Keyphase> trials;
  trials.reserve(candidates.size());
  for (const std::size_t channel : candidates) trials.emplace_back(channel, options, layout.rate_hz.value());
  const auto is_settled = [](const Keyphase& trial) {
    return trial.marks().turns.size() >= turns_enough && holds_pulses(trial);
  };
  // Looking after 1, 2, 4, … blocks keeps the time linear in a long file that has no pulses.
  for (std::size_t read = 1; const BlockPtr block = source.next(); ++read) {
    for (Keyphase& trial : trials) trial.push(*block);
    if (std::has_single_bit(read) && std::ranges::any_of(trials, is_settled)) break;
  }
  source.rewind();

  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    trials[i].finish();
    if (holds_pulses(trials[i])) found.push_back(candidates[i]);
  }
  return found;
}

}  // namespace

bool is_named_like_a_tach(const Channel& channel) {
  const std::string name = lower(channel.name);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"tach", "key", "trig", "puls", "opto", "laser"},
      [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

std::size_t find_keyphase_channel(BlockSource& source, const std::vector<std::size_t>& candidates,
                                  const KeyphaseOptions& options) {
  if (const auto stated = source.layout().keyphase; stated && std::ranges::count(candidates, *stated) > 0)
    return *stated;
  const auto& channels = source.layout().channels;
  std::vector<std::size_t> named;
  std::ranges::copy_if(candidates, std::back_inserter(named),
                       [&](std::size_t i) { return is_named_like_a_tach(channels[i]); });
  // Where channels are named like a tach, knocks on another must not stand in for a dead one.
  const std::vector<std::size_t> found = pulse_channels(source, named.empty() ? candidates : named, options);
  if (found.size() == 1) return found.front();
  if (named.size() == 1) return named.front();
  if (found.empty()) {
    throw CannotAnswer(
        code::no_keyphase,
        "no channel is plainly a train of pulses: record a once-a-turn tach with the vibration. "
        "If it is there, name it with --keyphase, or in a job with channel under [keyphase]");
  }
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const std::size_t channel : found) names.push_back(channels[channel].name);
  throw BadInput(code::missing_key,
                 fmt::format("{} all hold pulses: name the key-phase with --keyphase, or in a "
                             "job with channel under [keyphase]",
                             list_of(names)));
}

}  // namespace heavyspot
