#include "linkage/trial.h"

namespace heavyspot::linkage {

Interval Plant::inertia() const {
  constexpr int poses = 360;
  Interval range;
  for (int i = 0; i < poses; ++i) {
    const Interval here = inertia_at(cycle.at_time(cycle.period() * i / poses));
    range.take(here.least);
    range.take(here.most);
  }
  return range;
}

void Schedule::add(const Cycle& cycle, double time) {
  const Instant now = cycle.at_time(time);
  times.push_back(time);
  wanted.push_back(now.joints);
  tool.push_back(now.tool.value);
  if (time <= cycle.period() * (1 + 1e-9)) scored = times.size();
}

}  // namespace heavyspot::linkage
