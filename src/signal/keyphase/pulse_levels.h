#pragma once

#include <deque>
#include <optional>
#include <span>

namespace heavyspot {

struct Levels {
  float low = 0;
  float high = 0;
  [[nodiscard]] float swing() const { return high - low; }
};

/// Follows the two levels of a pulse train as they drift or grow, from the extremes of short parts of the
/// signal. Parts that hold only noise are passed over, and so are a few spikes taller than the pulses.
class PulseLevels {
 public:
  /// How many later parts should have been added before the levels of a part are taken.
  static constexpr std::size_t parts_ahead = 32;

  void add(std::span<const float> part);
  [[nodiscard]] std::size_t parts_waiting() const { return parts_.size() - next_; }
  /// The levels for the oldest waiting part. Absent where there are no pulses.
  [[nodiscard]] std::optional<Levels> take();

 private:
  [[nodiscard]] float typical_swing() const;

  std::deque<Levels> parts_;  ///< A part with nothing above its noise has no swing
  std::size_t next_ = 0;
};

}  // namespace heavyspot
