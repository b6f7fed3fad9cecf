#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/errors.h"
#include "formats/descriptor.h"
#include "formats/disk_room.h"
#include "formats/files.h"
#include "signal/block_source.h"

// A live recording is an RF64 (WAV) file of floats with two chunks of our own before the samples: `hsps`
// counts what was lost, and `hspc` describes the channels in JSON. A lost frame is stored as NaN, so time
// stays true.
namespace heavyspot {

namespace code {
inline constexpr Code samples_lost{"samples-lost"};
inline constexpr Code recording_cut_short{"recording-cut-short"};

}  // namespace code

struct Losses {
  std::uint64_t gaps = 0;
  std::uint64_t frames = 0;
};

/// Says how much was lost, if anything was.
[[nodiscard]] Warnings loss_warnings(const Losses& losses, double rate_hz);

/// Writes in place, samples first and their count after, so that the file can be read whenever the program
/// dies. The file takes its name, and an older file's place, only with its first samples.
class CaptureWriter {
 public:
  CaptureWriter(const Path& path, const Layout& layout, Overwrite overwrite);

  /// Appends `lost_before` lost frames and the first `frames` of `block`. If that fails it throws, and the
  /// file keeps all that came before.
  void write(std::uint64_t lost_before, const Block& block, std::size_t frames);
  /// Waits until the disk has what was written. It may be called from another thread.
  void sync() const;
  /// Notes that the recording ended as meant.
  void finish();

  /// Lost ones included.
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  [[nodiscard]] const Losses& losses() const { return losses_; }

 private:
  void put(std::uint64_t offset, std::span<const std::byte> bytes) const;
  void put_counts(bool is_finished) const;

  Path path_;
  std::size_t channels_;
  std::uint64_t head_size_ = 0;
  NewFile new_file_;
  Descriptor file_;
  std::uint64_t frames_ = 0;
  Losses losses_;
  std::vector<float> interleaved_;
};

struct CaptureNotes {
  Layout layout;  ///< Without `frames`
  Losses losses;
  bool is_finished = false;
};

/// Absent for a sound file that is not a live recording.
[[nodiscard]] std::optional<CaptureNotes> read_capture_notes(const Path& path);
[[nodiscard]] Warnings capture_warnings(const CaptureNotes& notes);

}  // namespace heavyspot
