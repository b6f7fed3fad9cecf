#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "acquire/live_source.h"
#include "core/progress.h"

// An audio interface plays a chord of known tones into its own inputs, and each input's response is fitted by
// gain × e^{−sτ} × s / (s + ω_c).
namespace heavyspot {

namespace code {
inline constexpr Code no_loopback{"no-loopback"};
inline constexpr Code bad_loopback{"bad-loopback"};
}  // namespace code

struct LoopbackInput {
  double full_scale_v = 1;  ///< Negative for an input that inverts
  double delay_s = 0;       ///< Only differences between inputs have meaning
  double highpass_hz = 0;
};

struct Loopback {
  std::string device;
  double rate_hz = 0;
  std::map<std::size_t, LoopbackInput> inputs;  ///< By index

  /// Keeps what `earlier` knows of other inputs, if it is of the same device and rate and shares an input.
  void keep_from(const Loopback& earlier);
};

/// One period, a second long, as shares of full scale.
[[nodiscard]] std::vector<float> loopback_signal(double rate_hz);

/// Listens for a few seconds to a source that is fed `loopback_signal` at `level_v` rms. Silent inputs are
/// left out. Throws `bad-loopback` if all are silent, or one is clipped, noisy or unlike the model.
[[nodiscard]] std::map<std::size_t, LoopbackInput> measure_loopback(LiveSource& source, double level_v,
                                                                    const Progress& progress = {});

}  // namespace heavyspot
