#pragma once

#include <optional>
#include <string>
#include <vector>

#include "acquire/live_source.h"

namespace heavyspot {

struct AudioDevice {
  std::string name;
  std::string driver;  ///< Such as "ALSA"
  int inputs = 0;
  int outputs = 0;
  double usual_rate_hz = 0;
  bool is_default = false;
};

/// Every device that has inputs and is not in use.
[[nodiscard]] std::vector<AudioDevice> audio_devices();

struct AudioOptions {
  std::string device;             ///< Its name or a part of it; empty for the default
  std::optional<double> rate_hz;  ///< The device's usual rate if absent
  std::optional<int> inputs;      ///< The first so many
  /// Makes one period of a signal for a rate. It is played over and over on the first two outputs.
  std::vector<float> (*play)(double rate_hz) = nullptr;
};

struct AudioInput {
  std::unique_ptr<LiveSource> source;  ///< Its samples are shares of full scale
  std::string device;                  ///< The whole name
};

[[nodiscard]] AudioInput open_audio(const AudioOptions& options);

}  // namespace heavyspot
