#include "acquire/loopback.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/conventions.h"
#include "core/statistics.h"
#include "signal/extremes.h"

namespace heavyspot {
namespace {

/// None is a harmonic of another or of the mains. With only odd ones, half a period's delay would look like
/// an inversion.
constexpr std::array<double, 14> tones_hz{11, 14, 17, 23, 32, 43, 67, 82, 113, 158, 211, 292, 401, 557};
constexpr double tone_size = 0.03;
constexpr std::size_t settling_periods = 2;
constexpr std::size_t measured_periods = 3;
/// The most by which a tone may differ from the model: 2 % in size, or 1.1° in phase.
constexpr double most_misfit = 0.02;

using ToneGains = std::array<Phasor, tones_hz.size()>;

/// Schroeder's phases keep the peak low.
Phasor tone(std::size_t k) { return std::polar(tone_size, pi * k * k / tones_hz.size()); }
double chord_rms() { return tone_size * std::sqrt(tones_hz.size() / 2.0); }

[[noreturn]] void fail_loopback(std::size_t input, std::string_view problem) {
  throw CannotAnswer(code::bad_loopback, fmt::format("input {} {}", input + 1, problem));
}

/// The measured periods of each input, added up.
std::vector<std::vector<float>> listen(LiveSource& source, std::size_t period, const Progress& progress) {
  const std::size_t wanted = (settling_periods + measured_periods) * period;
  std::vector sums(source.layout().channels.size(), std::vector<float>(period));
  std::size_t frames = 0;
  for (auto heard = LiveClock::now(); frames < wanted;) {
    const auto packet = source.read();
    if (packet ? packet->first_frame != frames : seconds_since(heard) > 2)
      throw CannotAnswer(code::bad_loopback,
                         "samples were lost while calibrating: close other programs, and calibrate again");
    if (!packet) continue;
    heard = LiveClock::now();
    for (std::size_t k = 0; k < packet->block->frames && frames < wanted; ++k, ++frames) {
      if (frames < settling_periods * period) continue;
      for (std::size_t c = 0; c < sums.size(); ++c)
        sums[c][frames % period] += packet->block->channel(c)[k] / measured_periods;
    }
    progress("Calibrating", static_cast<double>(frames) / wanted);
  }
  return sums;
}

/// Absent if the chord is not there.
std::optional<ToneGains> gains_of(std::span<const float> period, std::size_t input) {
  ToneGains gains{};
  double chord_power = 0;
  for (std::size_t k = 0; k < gains.size(); ++k) {
    const Phasor step = std::polar(1.0, -two_pi * tones_hz[k] / period.size());
    Phasor turned = 2.0 / period.size();
    for (const float sample : period)
      gains[k] += static_cast<double>(sample) * std::exchange(turned, turned * step);
    chord_power += std::norm(gains[k]) / 2;
    gains[k] /= tone(k);
  }
  const auto [low, high] = extremes(period);
  // Crosstalk into an open input is far weaker than any usable setting of its gain.
  if (std::sqrt(chord_power) < std::max(1e-3, (high - low) / 100.0)) return std::nullopt;
  if (std::max(-low, high) > 0.98)
    fail_loopback(input, "is overloaded: turn the output down, and calibrate again");
  return gains;
}

Phasor unit_response(double hz, const LoopbackInput& model) {
  return std::polar(1.0, -two_pi * hz * model.delay_s) / Phasor(1, -model.highpass_hz / hz);
}

/// The real gain that fits best.
double gain_for(const ToneGains& gains, const LoopbackInput& model) {
  double along = 0;
  double power = 0;
  for (std::size_t k = 0; k < gains.size(); ++k) {
    const Phasor response = unit_response(tones_hz[k], model);
    along += (gains[k] * std::conj(response)).real();
    power += std::norm(response);
  }
  return along / power;
}

/// One Gauss-Newton step on the phases, which are −2πfτ + atan(f_c / f).
void refine_loopback(const ToneGains& gains, LoopbackInput& model) {
  const double gain = gain_for(gains, model);
  double aa = 0, ab = 0, bb = 0, ar = 0, br = 0;
  for (std::size_t k = 0; k < gains.size(); ++k) {
    const double hz = tones_hz[k];
    const double a = -two_pi * hz;
    const double b = hz / (square(hz) + square(model.highpass_hz));
    const double r = std::arg(gains[k] / (gain * unit_response(hz, model)));
    aa += a * a, ab += a * b, bb += b * b, ar += a * r, br += b * r;
  }
  model.delay_s += (bb * ar - ab * br) / (aa * bb - ab * ab);
  model.highpass_hz = std::max(model.highpass_hz + (aa * br - ab * ar) / (aa * bb - ab * ab), 0.0);
}

LoopbackInput fit_loopback(const ToneGains& gains, double level_v, std::size_t input) {
  // The round trip may take any part of the period.
  LoopbackInput model;
  double best = 0;
  for (int step = 0, steps = static_cast<int>(16 * tones_hz.back()); step < steps; ++step) {
    const LoopbackInput trial{.delay_s = static_cast<double>(step) / steps};
    if (const double gain = std::abs(gain_for(gains, trial)); gain > best) {
      best = gain;
      model = trial;
    }
  }
  for (int step = 0; step < 8; ++step) refine_loopback(gains, model);
  const double gain = gain_for(gains, model);
  for (std::size_t k = 0; k < gains.size(); ++k) {
    const double misfit = std::abs(gains[k] / (gain * unit_response(tones_hz[k], model)) - 1.0);
    if (misfit <= most_misfit) continue;
    fail_loopback(
        input, fmt::format("is {:.0f} % off a plain AC coupling at {:g} Hz: switch off its low-cut filter, "
                           "automatic gain and noise reduction, check the cable, and calibrate again",
                           100 * misfit, tones_hz[k]));
  }
  model.full_scale_v = level_v / (gain * chord_rms());
  return model;
}

}  // namespace

void Loopback::keep_from(const Loopback& earlier) {
  const auto shared =
      std::ranges::find_if(inputs, [&](const auto& input) { return earlier.inputs.contains(input.first); });
  if (earlier.device != device || earlier.rate_hz != rate_hz || shared == inputs.end()) return;
  const double shift_s = shared->second.delay_s - earlier.inputs.at(shared->first).delay_s;
  for (auto [index, input] : earlier.inputs) {
    input.delay_s += shift_s;
    inputs.insert({index, input});
  }
}

std::vector<float> loopback_signal(double rate_hz) {
  if (rate_hz < 4 * tones_hz.back())
    throw BadInput(code::bad_value,
                   fmt::format("a rate of {:g} Hz is too low to calibrate: use 4 kHz or more", rate_hz));
  std::vector<float> period(std::lround(rate_hz));
  for (std::size_t i = 0; i < period.size(); ++i) {
    for (std::size_t k = 0; k < tones_hz.size(); ++k)
      period[i] += (tone(k) * std::polar(1.0, two_pi * tones_hz[k] * i / period.size())).real();
  }
  return period;
}

std::map<std::size_t, LoopbackInput> measure_loopback(LiveSource& source, double level_v,
                                                      const Progress& progress) {
  const auto periods = listen(source, std::lround(source.layout().rate_hz.value_or(1)), progress);
  std::map<std::size_t, LoopbackInput> inputs;
  for (std::size_t c = 0; c < periods.size(); ++c) {
    if (const auto gains = gains_of(periods[c], c)) inputs[c] = fit_loopback(*gains, level_v, c);
  }
  if (inputs.empty()) {
    throw CannotAnswer(
        code::bad_loopback,
        "no input hears the signal: wire the interface's first output to its inputs, and turn it up");
  }
  const double first_s = inputs.begin()->second.delay_s;
  for (auto& [index, input] : inputs) input.delay_s = std::remainder(input.delay_s - first_s, 1.0);
  return inputs;
}

}  // namespace heavyspot
