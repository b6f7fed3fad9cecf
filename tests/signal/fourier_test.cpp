#include "signal/fourier.h"

#include <gtest/gtest.h>

#include <numeric>

#include "support/made_signals.h"

namespace heavyspot {
namespace {

TEST(Fourier, MatchesTheDefinitionForEveryRadixAndLane) {
  std::vector<float> samples(400);
  std::ranges::generate(samples, [random = noise(1)] { return 100 + random(0); });
  for (const std::size_t length : {2, 4, 6, 10, 16, 18, 50, 64, 240}) {
    std::vector<float> window(length);
    std::iota(window.begin(), window.end(), 1);
    std::vector<const float*> segments(length % 4 == 0 ? Fourier::lanes : 3);
    for (std::size_t s = 0; s < segments.size(); ++s) segments[s] = &samples[17 * s];
    const std::size_t count = length / 2 + 1;
    std::vector<Fourier::Line> lines(segments.size() * count);
    std::vector<Fourier::Value> work;
    const Fourier fourier(window);
    fourier(segments, count, lines.data(), work);
    for (std::size_t at = 0; at < lines.size(); ++at) {
      const float* x = segments[at / count];
      const double mean = std::accumulate(x, x + length, 0.0) / length;
      std::complex<double> sum;
      for (std::size_t i = 0; i < length; ++i)
        sum += window[i] * (x[i] - mean) * std::polar(1.0, -two_pi * i * (at % count) / length);
      ASSERT_LT(std::abs(sum - std::complex<double>(lines[at])), 1e-6 * length * length)
          << length << ", " << at;
    }
  }
}

TEST(Fourier, FindsTheNearestLengthsThatItTakes) {
  EXPECT_EQ(Fourier::length_from(3121), 3200);
  EXPECT_EQ(Fourier::length_up_to(3199), 3072);
  EXPECT_EQ(Fourier::length_from(2560), 2560);
}

}  // namespace
}  // namespace heavyspot
