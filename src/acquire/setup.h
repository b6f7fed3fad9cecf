#pragma once

#include <optional>
#include <string>
#include <vector>

#include "acquire/source_address.h"
#include "core/conventions.h"
#include "formats/toml_file.h"
#include "signal/calibration.h"
#include "signal/keyphase/options.h"

namespace heavyspot {

/// One recorded channel: value = gain × input ÷ sensitivity + offset. What is absent is left as the source
/// has it.
struct ChannelSetup {
  std::string input;  ///< The source's name for it, or its number counted from 1
  std::optional<std::string> name;
  std::optional<Unit> unit;
  std::optional<Calibration> sensitivity;
  std::optional<double> gain;
  double offset = 0;
  std::optional<double> direction;
  std::optional<double> delay_s;
  std::optional<KeyphaseOptions> keyphase;  ///< Present for a key-phase. Phase counts from the first.
  std::optional<Detector> detector;
  std::optional<double> alarm;  ///< On the overall level, in the channel's unit and amplitude type
  std::string place;
};

/// A source and what its inputs mean, as a set-up file gives them.
struct LiveSetup {
  SourceAddress source;
  std::optional<double>
      rate_hz;                ///< Of an audio interface or the rig, or of a replayed file with no time base
  std::optional<int> inputs;  ///< How many of an audio interface's to open
  std::optional<Path> loopback;  ///< The calibration of an audio interface
  Sense phase = Sense::lag;
  Detector detector = Detector::peak;
  std::optional<Speed> overspeed;
  std::vector<ChannelSetup> channels;  ///< If empty, every input as it is
};

[[nodiscard]] LiveSetup read_live_setup(const TomlValue& file);

}  // namespace heavyspot
