#pragma once

#include <deque>
#include <vector>

#include "signal/keyphase/pulse.h"

namespace heavyspot {

/// Keeps the one pulse of each turn that stands out. With one pulse a turn expected, that drops the narrower
/// pulses of bolts and glints. With several it keeps the widest, or the one after the longest gap; if all
/// are alike it keeps them all.
class IndexPicker {
 public:
  IndexPicker(int pulses_per_turn, double rate_hz);

  /// Moves `pulses` to `kept` or `dropped`, holding back those that cannot be judged until the `last` call.
  void sort(const std::vector<Pulse>& pulses, bool last, std::vector<Pulse>& kept,
            std::vector<Pulse>& dropped);

  /// Whether what is kept is one pulse a turn, always the same one.
  [[nodiscard]] bool has_index() const { return feature_ == Feature::width || feature_ == Feature::gap; }

 private:
  enum class Feature { undecided, width, gap, none };

  void judge(std::size_t held_back, std::vector<Pulse>& kept, std::vector<Pulse>& dropped);
  [[nodiscard]] double size_of(std::size_t i, Feature feature) const;
  [[nodiscard]] bool is_outdone(std::size_t i, Feature feature) const;
  [[nodiscard]] bool shows_index(Feature feature) const;

  std::size_t reach_;  ///< Pulses on either side that one is compared with
  double margin_s_;
  Feature feature_;
  std::deque<Pulse> pulses_;
  std::size_t next_ = 0;
  int leading_votes_ = 0;  ///< Positive if the mark, the shorter of the two states, follows the edge
};

}  // namespace heavyspot
