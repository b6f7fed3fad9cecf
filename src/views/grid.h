#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "views/subject.h"

namespace heavyspot::views {

/// Numbered points that are evenly spaced in time, or in the shaft's angle.
class Grid {
 public:
  using Index = std::int64_t;

  /// At the subject's own rate.
  explicit Grid(const Subject& subject) : rate_(subject.rate_hz()) {}
  /// Point 0 is at the first mark. Between marks the time is a cubic in the angle.
  Grid(const Marks& marks, std::size_t points_a_turn) : rate_(points_a_turn), marks_(marks.turns) {}

  [[nodiscard]] bool is_angular() const { return !marks_.empty(); }
  /// Points a second, or a turn.
  [[nodiscard]] double rate() const { return rate_; }
  /// Infinite beyond the last mark.
  [[nodiscard]] double time_of(Index point) const;
  /// The first point at or after a time; on an angular grid, the first that starts a turn.
  [[nodiscard]] Index first_from(double time_s) const;
  /// `point`, or the next for which the angle is known.
  [[nodiscard]] Index known_from(Index point) const;

 private:
  double rate_;
  std::span<const TurnMark> marks_;
};

/// The raw values of each signal at consecutive points. Points in gaps are in no piece.
struct Piece {
  Grid::Index first = 0;
  std::vector<std::span<const float>> signals;

  [[nodiscard]] std::size_t size() const { return signals.front().size(); }
};

/// One pass over the samples in `span`. Those that are not on the grid are interpolated onto it, with nothing
/// lost or folded below `true_share` of its rate.
void read_on(const Grid& grid, Span span, const Subject& subject,
             const std::function<void(const Piece&)>& take);
inline constexpr double true_share = 1 / 2.56;

/// Consecutive points, held in memory.
struct Excerpt {
  Grid::Index first = 0;
  std::vector<std::vector<float>> signals;

  void append(const Piece& piece);
  [[nodiscard]] std::size_t size() const { return signals.empty() ? 0 : signals.front().size(); }
  [[nodiscard]] Grid::Index end() const { return first + static_cast<Grid::Index>(size()); }
  void drop(std::size_t points);
};

/// The longest unbroken stretch in a short span. Throws CannotAnswer if there is none.
[[nodiscard]] Excerpt excerpt_of(const Grid& grid, Span span, const Subject& subject);

/// Up to `turns` whole turns from the middle of the steady part. With no key-phase they go by the speed
/// given, or else are 2000 samples.
[[nodiscard]] Span close_up(const Subject& subject, std::size_t turns);

/// Calls `take` with each block and the number of its first frame, until it returns false.
void read_blocks(const Subject& subject, const std::function<bool(const Block&, std::size_t)>& take);

}  // namespace heavyspot::views
