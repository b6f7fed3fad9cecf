#pragma once

#include <string>
#include <vector>

#include "acquire/loopback.h"
#include "acquire/recorder.h"
#include "acquire/sources/audio.h"
#include "formats/json.h"

namespace heavyspot {

struct Devices {
  std::vector<AudioDevice> audio;
  std::vector<std::string> serial;
};

struct Recorded {
  std::string source;
  Layout layout;
  RecordingState state;
  Warnings warnings;
};

[[nodiscard]] std::string text_of(const Devices& devices);
[[nodiscard]] Json json_of(const Devices& devices);
[[nodiscard]] std::string text_of(const Recorded& recorded);
[[nodiscard]] Json json_of(const Recorded& recorded);
[[nodiscard]] std::string text_of(const Loopback& loopback);
[[nodiscard]] Json json_of(const Loopback& loopback);

}  // namespace heavyspot
