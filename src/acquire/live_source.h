#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "core/errors.h"
#include "signal/block_source.h"

namespace heavyspot {

namespace code {
inline constexpr Code no_source{"no-source"};
inline constexpr Code source_lost{"source-lost"};
}  // namespace code

inline constexpr std::size_t most_live_channels = 256;

using LiveClock = std::chrono::steady_clock;

[[nodiscard]] inline double seconds_since(LiveClock::time_point then) {
  return std::chrono::duration<double>(LiveClock::now() - then).count();
}

/// Consecutive frames. If `first_frame` is beyond the end of the packet before, the frames between were lost.
struct Packet {
  std::uint64_t first_frame = 0;
  BlockPtr block;
};

/// An input that delivers samples at its own pace. One thread reads it.
class LiveSource {
 public:
  /// No `read` waits much longer than this.
  static constexpr std::chrono::milliseconds patience{50};

  virtual ~LiveSource() = default;
  /// It has a rate.
  [[nodiscard]] virtual const Layout& layout() const = 0;
  /// The next packet, which holds a frame or more, or nothing if none came in time. Throws if the source is
  /// lost.
  [[nodiscard]] virtual std::optional<Packet> read() = 0;
  /// Whether it has come to an orderly end.
  [[nodiscard]] virtual bool has_ended() const { return false; }
};

/// A block from frames that follow each other in memory.
[[nodiscard]] BlockPtr deinterleave(std::span<const float> frames, std::size_t channels);

}  // namespace heavyspot
