#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include "core/units.h"
#include "signal/recording.h"

namespace heavyspot {

using Waveform = std::function<double(double time_s)>;

/// Pulses whose rising edges pass their halfway level exactly at whole values of `turns`.
inline Waveform pulses(const Waveform& turns, double duty = 0.1, double rise_turns = 0.01) {
  return [=](double t) {
    const double within = turns(t) - std::floor(turns(t) + (1 - duty) / 2);
    return 2.5 * (std::tanh(within / rise_turns) - std::tanh((within - duty) / rise_turns));
  };
}

inline Waveform steady_turns(double speed_rpm) {
  return [=](double t) { return speed_rpm / 60 * t + 0.37; };
}

inline Waveform sine(const Waveform& turns, double amplitude, double lag_deg, double order = 1) {
  return [=](double t) { return amplitude * std::cos(order * two_pi * turns(t) - radians(lag_deg)); };
}

inline Waveform operator+(const Waveform& a, const Waveform& b) {
  return [=](double t) { return a(t) + b(t); };
}

inline Waveform noise(double deviation, unsigned seed = 1) {
  return [=, random = std::mt19937(seed), normal = std::normal_distribution<double>()](double) mutable {
    return deviation * normal(random);
  };
}

/// A first-order high-pass. It must be sampled in order of time.
inline Waveform ac_coupled(const Waveform& input, double corner_hz) {
  return [=, charge = 0.0, last = 0.0](double t) mutable {
    constexpr int steps = 8;
    const double step = (t - last) / steps;
    for (int k = 0; k < steps; ++k) {
      charge += (input(last + (k + 0.5) * step) - charge) * (1 - std::exp(-two_pi * corner_hz * step));
    }
    last = t;
    return input(t) - charge;
  };
}

/// Channels named "1", "2", …
inline Recording sampled(std::vector<Waveform> waveforms, double rate_hz, double seconds,
                         std::size_t block_frames = 1000) {
  Layout layout{.rate_hz = rate_hz};
  for (std::size_t c = 1; c <= waveforms.size(); ++c) layout.channels.push_back({std::to_string(c), ""});
  std::vector<BlockPtr> blocks;
  const auto frames = static_cast<std::size_t>(rate_hz * seconds);
  for (std::size_t first = 0; first < frames; first += block_frames) {
    auto block = std::make_shared<Block>(waveforms.size(), std::min(block_frames, frames - first));
    for (std::size_t c = 0; c < waveforms.size(); ++c) {
      const auto samples = block->channel(c);
      for (std::size_t i = 0; i < block->frames; ++i)
        samples[i] = static_cast<float>(waveforms[c]((first + i) / rate_hz));
    }
    blocks.push_back(block);
  }
  return {layout, blocks};
}

}  // namespace heavyspot
