#pragma once

#include <vector>

#include "signal/tracking/block_window.h"

namespace heavyspot {

/// Some of a live source's latest frames, with no gap among them. Valid until its window changes.
class Excerpt {
 public:
  /// Empty if any of that time is lost or forgotten.
  Excerpt(const BlockWindow& window, double start_s, double end_s);

  [[nodiscard]] bool empty() const { return stretches_.empty(); }
  [[nodiscard]] double first_s() const { return stretches_.front().first_s; }
  [[nodiscard]] std::vector<float> samples(std::size_t channel) const;

 private:
  std::vector<Stretch> stretches_;
};

}  // namespace heavyspot
