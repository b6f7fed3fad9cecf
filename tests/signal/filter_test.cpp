#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/units.h"
#include "signal/band_pass.h"
#include "signal/spectrum.h"

namespace heavyspot {
namespace {

TEST(BandPass, HasButterworthsGain) {
  const BandPass filter(5, 30, 500);
  const auto warped = [](double hz) { return std::tan(pi * hz / 500); };
  for (const double hz : {1.0, 5.0, 12.0, 25.0, 30.0, 50.0}) {
    const double off = (warped(hz) - warped(5) * warped(30) / warped(hz)) / (warped(30) - warped(5));
    EXPECT_NEAR(filter.gain(hz), 1 / (1 + std::pow(off, 8)), 1e-12) << hz;
  }
}

TEST(BandPass, KeepsThePhaseAndDropsOffsetAndHarmonics) {
  for (const double rate : {500.0, 51200.0}) {
    const BandPass filter(5, 30, rate);
    const auto tone = [&](double hz, std::size_t i) { return std::cos(two_pi * hz * i / rate + 1); };
    std::vector<double> samples(static_cast<std::size_t>(3 * rate));
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = 900 + tone(25, i) + tone(100, i);
    filter.apply(samples);
    for (std::size_t i = samples.size() / 3; i < 2 * samples.size() / 3; i += 37) {
      ASSERT_NEAR(samples[i], filter.gain(25) * tone(25, i), 2e-4) << rate;
    }
  }
}

TEST(Spectrum, ReadsASinesAmplitudeAndFrequency) {
  std::vector<float> samples(7001);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = 40 + 3 * std::sin(two_pi * 25 * i / 500);
  for (const std::size_t longest : {1000, 100000}) {
    const Spectrum spectrum = amplitude_spectrum(samples, 500, longest);
    const auto peak = std::ranges::max_element(spectrum.amplitudes);
    EXPECT_NEAR(*peak, 3, 1e-3);
    EXPECT_NEAR((peak - spectrum.amplitudes.begin()) * spectrum.step_hz, 25, 1e-9);
  }
}

}  // namespace
}  // namespace heavyspot
