#pragma once

#include <optional>

#include "formats/bytes/file_bytes.h"

namespace heavyspot {

/// What a WAV or RF64 header says of its samples. libsndfile trims this to the file without a word.
struct WavData {
  std::size_t start = 0;
  std::size_t frame_bytes = 0;
  /// None if the header was never completed, or counts only what is left over from 4 GB.
  std::optional<std::size_t> bytes;
};

/// None for other kinds of sound file. Throws BadInput if the header claims far more than the file holds.
[[nodiscard]] std::optional<WavData> read_wav_data(const FileBytes& file);

}  // namespace heavyspot
