#include "views/grid.h"

#include <algorithm>
#include <utility>

#include "views/resampler.h"

namespace heavyspot::views {

double Grid::time_of(Index point) const {
  if (!is_angular()) return point / rate_;
  const auto m = static_cast<std::size_t>(point / static_cast<Index>(rate_));
  if (m + 1 >= marks_.size()) return HUGE_VAL;
  const double period = marks_[m + 1].time_s - marks_[m].time_s;
  // How much longer a turn is than the one before it, at each end of this one.
  std::optional<double> at_start;
  std::optional<double> at_end;
  if (m > 0 && marks_[m].follows_on) at_start = period - (marks_[m].time_s - marks_[m - 1].time_s);
  if (m + 2 < marks_.size() && marks_[m + 2].follows_on)
    at_end = marks_[m + 2].time_s - marks_[m + 1].time_s - period;
  const auto limited = [&](double growth) { return std::clamp(growth, -period, period); };  // Time must rise.
  const double u = point / rate_ - m;
  const double growth = std::lerp(limited(at_start.value_or(at_end.value_or(0))),
                                  limited(at_end.value_or(at_start.value_or(0))), u);
  return marks_[m].time_s + u * (period - (1 - u) * growth / 2);
}

Grid::Index Grid::first_from(double time_s) const {
  if (!is_angular()) return static_cast<Index>(std::ceil(std::clamp(time_s * rate_ - 1e-6, -1e18, 1e18)));
  return known_from(static_cast<Index>(rate_) *
                    (std::ranges::lower_bound(marks_, time_s, {}, &TurnMark::time_s) - marks_.begin()));
}

Grid::Index Grid::known_from(Index point) const {
  if (!is_angular()) return point;
  const auto a_turn = static_cast<Index>(rate_);
  while (point / a_turn + 1 < std::ssize(marks_) && !marks_[point / a_turn + 1].follows_on)
    point = (point / a_turn + 1) * a_turn;
  return point;
}

void read_blocks(const Subject& subject, const std::function<bool(const Block&, std::size_t)>& take) {
  subject.source->rewind();
  std::size_t frame = 0;
  while (const BlockPtr block = subject.source->next()) {
    if (block->frames > 0 && !take(*block, frame)) return;
    frame += block->frames;
    subject.progress("Reading", static_cast<double>(frame) / subject.frames());
  }
}

void read_on(const Grid& grid, Span span, const Subject& subject,
             const std::function<void(const Piece&)>& take) {
  constexpr Grid::Index longest_piece = 1 << 14;  // A table comes as one block.
  Resampler resampler(grid, span, subject, take);
  read_blocks(subject, [&](const Block& block, std::size_t frame) {
    if (grid.is_angular() || !block.times_s.empty()) return resampler.push(block, frame);
    const auto start = static_cast<Grid::Index>(frame);
    const Grid::Index end = std::min<Grid::Index>(start + block.frames, grid.first_from(span.to_s));
    for (Grid::Index first = std::max(start, grid.first_from(span.from_s)); first < end;
         first += longest_piece) {
      Piece piece{first};
      for (const Signal& signal : subject.signals)
        piece.signals.push_back(
            block.channel(signal.index).subspan(first - start, std::min(longest_piece, end - first)));
      take(piece);
    }
    return end < grid.first_from(span.to_s);
  });
  resampler.finish();
}

void Excerpt::append(const Piece& piece) {
  if (piece.first != end()) drop(size());
  if (size() == 0) first = piece.first;
  signals.resize(piece.signals.size());
  for (std::size_t c = 0; c < signals.size(); ++c)
    signals[c].insert(signals[c].end(), piece.signals[c].begin(), piece.signals[c].end());
}

void Excerpt::drop(std::size_t points) {
  first += static_cast<Grid::Index>(points);
  for (std::vector<float>& values : signals) values.erase(values.begin(), values.begin() + points);
}

Excerpt excerpt_of(const Grid& grid, Span span, const Subject& subject) {
  Excerpt longest;
  Excerpt latest;
  const auto keep_longer = [&] {
    if (latest.size() > longest.size()) std::swap(latest, longest);
  };
  read_on(grid, span, subject, [&](const Piece& piece) {
    if (piece.first != latest.end()) keep_longer();
    latest.append(piece);
  });
  keep_longer();
  if (longest.size() > 0) return longest;
  throw CannotAnswer(code::not_enough_data, "the record is too short or too broken to show: record it again");
}

Span close_up(const Subject& subject, std::size_t turns) {
  if (!subject.track) {
    const double half_s =
        std::min(subject.given_speed ? turns * pi / subject.given_speed->si : 1000 / subject.rate_hz(),
                 5e5 / subject.rate_hz());
    // The middle sample is looked up, as the middle of the time may be in a gap.
    const std::size_t middle = subject.frames() / 2;
    double middle_s = middle / subject.rate_hz();
    read_blocks(subject, [&](const Block& block, std::size_t frame) {
      if (block.times_s.empty()) return false;
      if (middle < frame + block.frames) middle_s = block.times_s[middle - frame];
      return middle >= frame + block.frames;
    });
    return {middle_s - half_s, middle_s + half_s};
  }
  const std::vector<TurnMark>& marks = subject.track->marks.turns;
  const Turn& middle = subject.track->turns[subject.steady->turns[subject.steady->turns.size() / 2]];
  auto first = std::ranges::lower_bound(marks, middle.time_s, {}, &TurnMark::time_s);
  auto last = first;
  for (std::size_t k = 0; k < 2 * turns && std::cmp_less(last - first, turns); ++k) {
    if (k % 2 == 0 && last + 1 != marks.end() && last[1].follows_on) ++last;
    if (k % 2 == 1 && first->follows_on) --first;
  }
  return {first->time_s, last->time_s};
}

}  // namespace heavyspot::views
