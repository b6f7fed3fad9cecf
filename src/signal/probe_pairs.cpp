#include "signal/probe_pairs.h"

#include <algorithm>

namespace heavyspot {

std::optional<ProbePair> pair_of(const Layout& layout, std::size_t a, std::size_t b) {
  const Channel& first = layout.channels[a];
  const Channel& second = layout.channels[b];
  if (a == b || first.unit != second.unit || layout.keyphase == a || layout.keyphase == b)
    return std::nullopt;
  const ProbePair pair = first.direction && second.direction ? ProbePair{*first.direction, *second.direction}
                         : a < b                             ? ProbePair{}
                                                             : ProbePair{pi / 2, 0};
  return pair.spans_the_plane() ? std::optional(pair) : std::nullopt;
}

std::optional<std::size_t> usual_partner(const Layout& layout, std::size_t channel) {
  const std::vector<Channel>& channels = layout.channels;
  const auto as_x = [](std::string name) {
    std::ranges::replace(name, 'y', 'x');
    std::ranges::replace(name, 'Y', 'X');
    return name;
  };
  for (std::size_t c = 0; c < channels.size(); ++c) {
    if (as_x(channels[c].name) == as_x(channels[channel].name) && pair_of(layout, channel, c)) return c;
  }
  for (std::size_t c = 0; c + 1 < channels.size() && c <= channel; ++c) {
    if (!channels[c].direction || !channels[c + 1].direction || !pair_of(layout, c, c + 1)) continue;
    if (channel <= c + 1) return 2 * c + 1 - channel;
    ++c;
  }
  return std::nullopt;
}

}  // namespace heavyspot
