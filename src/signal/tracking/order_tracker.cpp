#include "signal/tracking/order_tracker.h"

#include <algorithm>
#include <utility>

#include "core/parallel.h"
#include "core/statistics.h"
#include "signal/keyphase/quality.h"
#include "signal/tracking/clipping.h"

namespace heavyspot {
namespace {

/// Samples wait this long for their marks, which bounds memory while the shaft stands still.
constexpr double longest_wait_s(Haste haste) { return haste == Haste::live ? 10 : 60; }
/// Turns are taken this many seconds at a time, so that cores can share them.
constexpr double batch_s(Haste haste) { return haste == Haste::live ? 0 : 4; }
constexpr double samples_worth_a_thread = 5e5;

/// The turn that ends at `marks[end]`. The speed at a mark is that of the parabola through it and its
/// neighbours.
TurnShape turn_shape(const std::vector<TurnMark>& marks, std::size_t end) {
  const double period = marks[end].time_s - marks[end - 1].time_s;
  const auto excess = [&](double neighbour) {
    return period * (period - neighbour) / (neighbour * (period + neighbour));
  };
  std::optional<double> at_start;
  std::optional<double> at_end;
  if (marks[end - 1].follows_on) at_start = excess(marks[end - 1].time_s - marks[end - 2].time_s);
  if (end + 1 < marks.size() && marks[end + 1].follows_on)
    at_end = excess(marks[end + 1].time_s - marks[end].time_s);
  return {marks[end - 1].time_s, period, at_start.value_or(-at_end.value_or(0)),
          at_end.value_or(-at_start.value_or(0))};
}

}  // namespace

OrderTracker::OrderTracker(TrackOptions options, double rate_hz)
    : options_(std::move(options)),
      rate_hz_(rate_hz),
      keyphase_(options_.keyphase_channel, options_.keyphase, rate_hz),
      window_(rate_hz) {}

void OrderTracker::push(BlockPtr block) {
  keyphase_.push(*block);
  window_.push(std::move(block));
  take_turns(false);
  const std::vector<TurnMark>& marks = keyphase_.marks().turns;
  if (!marks.empty()) window_.forget_before(marks[next_mark_ - 1].time_s);
  window_.forget_before(window_.newest_s() - longest_wait_s(options_.keyphase.haste));
}

Track OrderTracker::take() {
  // The next turn's shape needs the two marks before its end.
  const std::size_t spent = next_mark_ - std::min<std::size_t>(next_mark_, 2);
  next_mark_ -= spent;
  return {keyphase_.take_marks(spent), std::exchange(turns_, {}), rate_hz_};
}

Track OrderTracker::finish() {
  keyphase_.finish();
  take_turns(true);
  Track track{without_pickup(keyphase_.marks()), std::move(turns_), rate_hz_};
  std::erase_if(track.turns, [&](const Turn& turn) {
    return !std::ranges::binary_search(track.marks.turns, turn.time_s, {}, &TurnMark::time_s);
  });
  return track;
}

void OrderTracker::take_turns(bool last) {
  const std::vector<TurnMark>& marks = keyphase_.marks().turns;
  const std::size_t end = marks.size() - std::min<std::size_t>(marks.size(), last ? 0 : 1);
  if (end <= next_mark_ ||
      (!last && marks[end].time_s - marks[next_mark_].time_s < batch_s(options_.keyphase.haste)))
    return;

  std::vector<std::optional<WholeTurn>> turns(end - next_mark_);
  const double samples =
      (marks[end - 1].time_s - marks[next_mark_ - 1].time_s) * rate_hz_ * options_.channels.size();
  const auto shares =
      static_cast<std::size_t>(std::min<double>(1 + samples / samples_worth_a_thread, turns.size()));
  parallel_for(shares, [&](std::size_t share) {
    TurnWeights weights;
    for (std::size_t k = share * turns.size() / shares; k < (share + 1) * turns.size() / shares; ++k) {
      if (marks[next_mark_ + k].follows_on) turns[k] = integrate(turn_shape(marks, next_mark_ + k), weights);
    }
  });
  for (std::optional<WholeTurn>& turn : turns) {
    if (turn && previous_) turns_.push_back(join(*previous_, *turn, marks[next_mark_ - 1].time_s));
    previous_ = std::move(turn);
    ++next_mark_;
  }
}

std::optional<OrderTracker::WholeTurn> OrderTracker::integrate(const TurnShape& shape,
                                                               TurnWeights& weights) const {
  const std::vector<std::size_t>& channels = options_.channels;
  WholeTurn turn{
      .period_s = shape.period_s,
      .stretches = window_.between(shape.start_s, shape.start_s + shape.period_s, TurnWeights::most_frames)};
  if (turn.stretches.empty()) return std::nullopt;
  turn.channels.resize(channels.size());
  for (const Stretch& stretch : turn.stretches) {
    if (stretch.intervals_s.empty()) {
      weights.set_even(shape, stretch.first_s, 1 / rate_hz_, stretch.frames);
    } else {
      weights.set_uneven(shape, std::span(stretch.block->times_s).subspan(stretch.first, stretch.frames),
                         stretch.intervals_s);
    }
    weights.add_unit(turn.unit);
    for (std::size_t c = 0; c < channels.size(); ++c) {
      const float* samples = stretch.channel(channels[c]).data();
      if (&stretch == turn.stretches.data()) turn.channels[c].origin = samples[0];
      weights.add(samples, turn.channels[c].origin, turn.channels[c].sums,
                  stretch.channel(channels[std::min(c + 1, channels.size() - 1)]).data());
    }
  }
  return turn;
}

/// Only an extreme that repeats exactly can be a rail, so the closer look is rarely needed.
bool OrderTracker::is_clipped(const WholeTurn& before, const WholeTurn& after, std::size_t c) const {
  return std::ranges::any_of(std::array{&TurnSums::low, &TurnSums::high}, [&](auto extreme) {
    const float value = after.channels[c].sums.*extreme;
    return value == before.channels[c].sums.*extreme &&
           is_flat_at(after.stretches, options_.channels[c], value);
  });
}

Turn OrderTracker::join(const WholeTurn& before, const WholeTurn& after, double time_s) const {
  const double a = before.period_s;
  const double b = after.period_s;
  Turn turn{time_s, {two_pi * (a * a + b * b) / (a * b * (a + b))}};
  turn.channels.reserve(after.channels.size());
  const double frames = before.unit.sum + after.unit.sum;
  for (std::size_t c = 0; c < after.channels.size(); ++c) {
    const ChannelTurn& early = before.channels[c];
    const ChannelTurn& late = after.channels[c];
    const double mean =
        (early.sums.sum + early.origin * before.unit.sum + late.sums.sum + late.origin * after.unit.sum) /
        frames;
    Phasor first;
    Phasor second;
    double squares = 0;
    // The window is (1 − cos θ/2) / 2 over the earlier turn and (1 + cos θ/2) / 2 over the later.
    const auto add = [&](const ChannelTurn& part, const TurnSums& unit, double tilt) {
      const double shift = part.origin - mean;
      first += part.sums.first + shift * unit.first + tilt * (part.sums.tilted + shift * unit.tilted);
      second += part.sums.second + shift * unit.second;
      squares += part.sums.sum_of_squares + 2 * shift * part.sums.sum + square(shift) * unit.sum;
    };
    add(early, before.unit, -1);
    add(late, after.unit, 1);
    turn.channels.push_back({std::complex<float>(first), std::complex<float>(second),
                             static_cast<float>(mean), static_cast<float>(std::max(squares, 0.0) / frames),
                             is_clipped(before, after, c)});
  }
  return turn;
}

Track track_orders(BlockSource& source, const TrackOptions& options, const Progress& progress) {
  const Layout& layout = source.layout();
  OrderTracker tracker(options, layout.rate_hz.value());
  double frames = 0;
  while (BlockPtr block = source.next()) {
    frames += block->frames;
    tracker.push(std::move(block));
    if (layout.frames) progress("Tracking", frames / *layout.frames);
  }
  Track track = tracker.finish();
  if (const auto fault = keyphase_fault(track.marks, layout.channels[options.keyphase_channel].name)) {
    throw CannotAnswer(code::no_keyphase, *fault);
  }
  if (track.turns.empty()) {
    throw CannotAnswer(code::not_enough_data,
                       "no two turns in a row were recorded without a gap: record again, more evenly");
  }
  return track;
}

}  // namespace heavyspot
