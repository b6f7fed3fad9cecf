#include "balance/advice/slips.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot {

std::vector<Slip> likely_slips(const std::vector<Plane>& planes, const ComplexVector& listed,
                               const ComplexVector& previous) {
  std::vector<Slip> slips;
  const auto add = [&](std::string description, const ComplexVector& weights) {
    const auto is_same = [&](const Slip& slip) {
      return (slip.weights - weights).norm() <= 1e-6 * listed.norm();
    };
    if (std::ranges::none_of(slips, is_same)) slips.push_back({std::move(description), weights});
  };
  for (Index p = 0; p < listed.size(); ++p) {
    const std::string name = in_quotes(planes[p].name);
    const auto with = [&](Phasor weight) {
      ComplexVector weights = listed;
      weights(p) = weight;
      return weights;
    };
    add(fmt::format("the weight in plane {} was 180° off (added for removed, or on the opposite side)", name),
        with(-listed(p)));
    add(fmt::format("the angle in plane {} was counted the wrong way from the mark", name),
        with(std::conj(listed(p))));
    add(fmt::format("the weight in plane {} was not fitted or came off", name), with(0));
    add(fmt::format("the previous run's weight in plane {} was still on", name),
        with(listed(p) + previous(p)));
    add(fmt::format("the change made in plane {} since the previous run was 180° off", name),
        with(2.0 * previous(p) - listed(p)));
    for (Index other = 0; other < p; ++other) {
      ComplexVector swapped = listed;
      std::swap(swapped(p), swapped(other));
      add(fmt::format("the weights of planes {} and {} were swapped", in_quotes(planes[other].name), name),
          swapped);
    }
  }
  add("every weight was 180° off (added for removed, or on the opposite side)", -listed);
  add("every angle was counted the wrong way from the mark", listed.conjugate());
  add("the previous run's weights were all still on", listed + previous);
  return slips;
}

}  // namespace heavyspot
