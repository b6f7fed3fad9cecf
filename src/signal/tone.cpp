#include "signal/tone.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <vector>

#include "core/errors.h"
#include "core/statistics.h"

namespace heavyspot {
namespace {

using Bin = std::complex<double>;

constexpr int turns_in_window = 8;
/// With four steps to a window, the phase gained in one step tells apart every speed that the window lets in.
constexpr std::size_t steps_in_window = 4;
constexpr std::size_t least_windows = 5;
constexpr double most_off_speed = 0.05;
constexpr double most_leakage = 0.03;
/// The lower quartile of the windows' amplitudes over their median. Noise alone gives 0.64.
constexpr double least_steadiness = 0.8;

/// The Hann-windowed amplitude at `per_sample` radians a sample, once each `step` samples.
/// A window in which it is a mere trace of the whole, as the leakage of a far tone is, gives 0.
std::vector<Bin> sliding_bins(BlockSource& source, std::size_t channel, double per_sample, std::size_t step) {
  const std::size_t length = steps_in_window * step;
  std::vector<Bin> kernel;
  std::vector<Bin> bins;
  std::vector<double> window;
  source.rewind();
  while (const BlockPtr block = source.next()) {
    for (const float sample : block->channel(channel)) {
      window.push_back(sample);
      if (window.size() < length) continue;
      for (std::size_t k = kernel.size(); k < length; ++k) {
        kernel.push_back(std::polar(4 * square(std::sin(pi * k / length)) / length, -per_sample * k));
      }
      const double mean = std::accumulate(window.begin(), window.end(), 0.0) / length;
      Bin& bin = bins.emplace_back();
      double power = 0;
      for (std::size_t k = 0; k < length; ++k) {
        bin += (window[k] - mean) * kernel[k];
        power += square(window[k] - mean) / length;
      }
      if (std::norm(bin) / 2 < square(most_leakage) * power) bin = 0;
      window.erase(window.begin(), window.begin() + step);
    }
  }
  return bins;
}

/// For a tone less than a bin from the window's centre.
double hann_gain(double bins) {
  return bins == 0 ? 1 : std::sin(pi * bins) / (pi * bins * (1 - bins * bins));
}

}  // namespace

Tone measure_tone(BlockSource& source, std::size_t channel, Speed near) {
  const double per_sample = near.si / source.layout().rate_hz.value();
  const auto step =
      static_cast<std::size_t>(std::min(1e9, two_pi / per_sample * turns_in_window / steps_in_window));
  const std::vector<Bin> bins =
      per_sample < two_pi / 3 ? sliding_bins(source, channel, per_sample, step) : std::vector<Bin>();
  if (bins.size() < least_windows) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format(
            "without a key-phase, record at least 16 turns at {:.0f} rpm, with more than 3 samples in each",
            rpm(near)));
  }
  Bin gained;
  std::vector<double> sizes;
  for (std::size_t k = 0; k < bins.size(); ++k) {
    sizes.push_back(std::abs(bins[k]));
    if (k > 0) gained += bins[k] * std::conj(bins[k - 1]);
  }
  const double off_speed = std::remainder(std::arg(gained) - per_sample * step, two_pi) / (per_sample * step);
  const double size = median(sizes);
  const double low = quantile(sizes, 0.25);
  if (std::abs(off_speed) > most_off_speed || !(low > least_steadiness * size)) {
    throw CannotAnswer(
        code::speed_mismatch,
        fmt::format("there is no steady tone within 5 % of {:.0f} rpm: correct the run's speed, hold "
                    "it while recording, or add a key-phase",
                    rpm(near)));
  }
  const double gain = hann_gain(off_speed * per_sample * steps_in_window * step / two_pi);
  // A quartile lies 0.674 σ from the median, and about every second window is independent.
  const double scatter = (size - low) / 0.674 / std::sqrt(sizes.size() / 2.0);
  return {size / gain, scatter / gain, {near.si * (1 + off_speed)}};
}

}  // namespace heavyspot
