#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/errors.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot {

/// Follows one key-phase of a live source, remembering only the latest turns.
class Tachometer {
 public:
  Tachometer(TrackOptions options, std::string name, double rate_hz);

  /// Returns the new turns that can be believed. The block must have its times.
  std::vector<Turn> push(const BlockPtr& block);

  /// Why there is no speed now, with what to check; nothing if there is one.
  [[nodiscard]] std::optional<std::string> fault() const;
  /// Doubts about a key-phase that does give a speed.
  [[nodiscard]] Warnings doubts() const;
  [[nodiscard]] std::optional<Speed> speed() const;
  /// Over the last few turns, for a channel counted within those tracked. There must be a speed.
  [[nodiscard]] MeanVector vector(std::size_t channel) const;
  /// The latest marks, each one turn after the last.
  [[nodiscard]] const std::vector<TurnMark>& marks() const { return recent_.marks.turns; }
  /// The level at which the latest edge was timed, if there was one lately.
  [[nodiscard]] std::optional<double> threshold() const;

 private:
  void remember(const Track& news);

  OrderTracker tracker_;
  std::string name_;
  Track recent_;
  std::optional<std::string> marks_fault_;
  double now_s_ = 0;
};

}  // namespace heavyspot
