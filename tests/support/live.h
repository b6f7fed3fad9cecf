#pragma once

#include <chrono>
#include <thread>

namespace heavyspot {

/// Whether `condition` comes true. The limit only ends a test that has failed.
template <class Condition>
bool eventually(const Condition& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

}  // namespace heavyspot
