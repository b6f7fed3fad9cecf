#include "learn/winograd.h"

namespace heavyspot::learn {
namespace {

constexpr float input_transform[6][6]{{4, 0, -5, 0, 1, 0},  {0, -4, -4, 1, 1, 0}, {0, 4, -4, -1, 1, 0},
                                      {0, -2, -1, 2, 1, 0}, {0, 2, -1, -2, 1, 0}, {0, 4, 0, -5, 0, 1}};
constexpr float output_transform[4][6]{
    {1, 1, 1, 1, 1, 0}, {0, 1, -1, 2, -2, 0}, {0, 1, 1, 4, 4, 0}, {0, 1, -1, 8, -8, 1}};
// clang-format off
constexpr float filter_transform[6 * 3]{ 1.F / 4,   0,         0,
                                        -1.F / 6,  -1.F / 6,  -1.F / 6,
                                        -1.F / 6,   1.F / 6,  -1.F / 6,
                                         1.F / 24,  1.F / 12,  1.F / 6,
                                         1.F / 24, -1.F / 12,  1.F / 6,
                                         0,         0,         1};
// clang-format on

}  // namespace

Winograd::Winograd(int length)
    : length_(length), to_points_(points * tiles() * length), from_points_(to_points_.size()) {
  const int rows = points * tiles();
  for (int row = 0; row < rows; ++row) {
    for (int place = 0; place < length; ++place) {
      const int point = row / tiles();
      const int in_tile = place - 4 * (row % tiles());
      if (in_tile >= -1 && in_tile <= 4)
        to_points_[row * length + place] = input_transform[point][in_tile + 1];
      if (in_tile >= 0 && in_tile <= 3) from_points_[place * rows + row] = output_transform[in_tile][point];
    }
  }
}

Factor Winograd::filter_to_points() { return {filter_transform, points, taps}; }

}  // namespace heavyspot::learn
