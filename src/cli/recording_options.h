#pragma once

#include "app/recordings.h"
#include "cli/command.h"

namespace heavyspot {

/// FILE, the command's `own` options, then those that choose what is read from a recording.
[[nodiscard]] std::vector<Option> options_for_recording(std::vector<Option> own = {});
/// The last of these alone, for a command that names its files in another way.
[[nodiscard]] std::vector<Option> with_reading_options(std::vector<Option> own);
[[nodiscard]] RecordingOptions recording_options(const Arguments& arguments);

/// As `options_for_recording`, with the options of the key-phase too.
[[nodiscard]] std::vector<Option> options_for_tracking(std::vector<Option> own = {});
/// Takes --speed as well, if the command has it.
[[nodiscard]] VectorsOptions tracking_options(const Arguments& arguments);

}  // namespace heavyspot
