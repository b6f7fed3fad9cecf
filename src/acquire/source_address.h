#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heavyspot {

enum class SourceKind { audio, pipe, tcp, serial, replay, rig };
inline const std::vector<std::string> source_kind_names{"audio", "pipe", "tcp", "serial", "replay", "rig"};

/// Where samples come from, as in "audio:Scarlett", "pipe:-", "tcp:daq.local:7700",
/// "serial:/dev/ttyACM0:921600", "replay:run.wav" or "rig:rig.toml".
struct SourceAddress {
  SourceKind kind = SourceKind::audio;
  std::string
      name;  ///< Of the device, host or file. Empty for the default audio input, "-" for standard input.
  long number = 0;  ///< The TCP port or the baud rate

  [[nodiscard]] bool names_a_file() const;
  [[nodiscard]] std::string text() const;
};

[[nodiscard]] SourceAddress parse_source_address(std::string_view text);

}  // namespace heavyspot
