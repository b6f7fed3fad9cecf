#include "acquire/monitor/excerpt.h"

namespace heavyspot {

Excerpt::Excerpt(const BlockWindow& window, double start_s, double end_s)
    : stretches_(window.between(start_s, end_s, 1U << 20U)) {}

std::vector<float> Excerpt::samples(std::size_t channel) const {
  std::vector<float> all;
  for (const Stretch& stretch : stretches_) {
    const auto part = stretch.channel(channel);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

}  // namespace heavyspot
