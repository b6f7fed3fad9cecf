#pragma once

#include <memory>

#include "formats/files.h"
#include "signal/block_source.h"

namespace heavyspot {

/// Writes a recording a block at a time, so its length costs no memory. The file appears at `finish`.
class RecordingWriter {
 public:
  virtual ~RecordingWriter() = default;
  virtual void write(const Block& block) = 0;
  virtual void finish() = 0;
};

enum class WavChannels { numbered, named };

/// By the name's ending: ".csv", with a time column from `start_s` and each channel's name and unit; or
/// ".wav", as 32-bit floats in the channels' own units, which becomes RF64 past 4 GB. The layout must have a
/// rate.
[[nodiscard]] std::unique_ptr<RecordingWriter> create_recording(
    const Path& path, const Layout& layout, Overwrite overwrite,
    WavChannels wav_channels = WavChannels::numbered, double start_s = 0);

}  // namespace heavyspot
