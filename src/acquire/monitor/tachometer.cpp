#include "acquire/monitor/tachometer.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "signal/keyphase/quality.h"

namespace heavyspot {
namespace {

constexpr std::size_t marks_remembered = 32;
/// Readings are the mean of this long, and of at least a few turns.
constexpr double reading_s = 0.4;
constexpr std::size_t least_reading_turns = 3;
/// Beyond the tracker's own delay.
constexpr double grace_s = 0.3;

TrackOptions in_haste(TrackOptions options) {
  options.keyphase.haste = Haste::live;
  return options;
}

}  // namespace

Tachometer::Tachometer(TrackOptions options, std::string name, double rate_hz)
    : tracker_(in_haste(std::move(options)), rate_hz), name_(std::move(name)) {}

std::vector<Turn> Tachometer::push(const BlockPtr& block) {
  now_s_ = block->times_s.back();
  tracker_.push(block);
  Track news = tracker_.take();
  remember(news);
  return marks_fault_ ? std::vector<Turn>() : std::move(news.turns);
}

void Tachometer::remember(const Track& news) {
  std::vector<TurnMark>& marks = recent_.marks.turns;
  for (const TurnMark& mark : news.marks.turns) {
    if (!mark.follows_on) marks.clear();
    marks.push_back(mark);
    if (marks.size() > marks_remembered) marks.erase(marks.begin());
  }
  recent_.marks.has_index = news.marks.has_index;
  if (!news.marks.turns.empty()) marks_fault_ = keyphase_fault(recent_.marks, name_);

  std::vector<Turn>& turns = recent_.turns;
  turns.insert(turns.end(), news.turns.begin(), news.turns.end());
  const auto is_old = [&](const Turn& turn) {
    return turns.back().time_s - turn.time_s >
           std::max(reading_s, (least_reading_turns - 0.5) * two_pi / turns.back().speed.si);
  };
  turns.erase(turns.begin(), std::ranges::find_if_not(turns, is_old));
}

std::optional<double> Tachometer::threshold() const {
  // A pulse is known once it has ended, and up to three in a row may be missing.
  const std::optional<Pulse>& pulse = tracker_.last_pulse();
  if (!pulse) return std::nullopt;
  const double period_s = recent_.turns.empty() ? 0.25 : two_pi / recent_.turns.back().speed.si;
  return now_s_ - pulse->time_s < grace_s + 5 * period_s ? std::optional(pulse->threshold) : std::nullopt;
}

std::optional<std::string> Tachometer::fault() const {
  if (!threshold())
    return fmt::format("no pulses on {}: the shaft is at rest, or check the tach and its cable",
                       in_quotes(name_));
  // Mending a train takes up to twenty turns.
  if (recent_.turns.empty() ||
      now_s_ - recent_.turns.back().time_s > grace_s + 20 * two_pi / recent_.turns.back().speed.si)
    return fmt::format("waiting for a regular train of pulses on {}", in_quotes(name_));
  return marks_fault_;
}

Warnings Tachometer::doubts() const { return fault() ? Warnings() : keyphase_warnings(recent_.marks, name_); }

std::optional<Speed> Tachometer::speed() const {
  if (fault()) return std::nullopt;
  Speed mean;
  for (const Turn& turn : recent_.turns) mean.si += turn.speed.si / recent_.turns.size();
  return mean;
}

MeanVector Tachometer::vector(std::size_t channel) const {
  std::vector<std::size_t> all(recent_.turns.size());
  std::iota(all.begin(), all.end(), 0);
  return mean_vector(recent_, all, channel);
}

}  // namespace heavyspot
