#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

namespace heavyspot {

/// The shortest of several timings of `action`, in seconds.
template <class Action>
double best_time(const Action& action, int repeats = 5) {
  double best = HUGE_VAL;
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    action();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

}  // namespace heavyspot
