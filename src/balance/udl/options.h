#pragma once

#include <cstdint>

namespace heavyspot::udl {

struct Options {
  int epochs = 10;
  double learning_rate = 5e-3;  ///< At the start; it falls to zero
  std::uint64_t seed = 1;
  int threads = 1;
  int first_filters = 128;
  int second_filters = 64;
};

}  // namespace heavyspot::udl
