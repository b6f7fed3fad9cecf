#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/large_vector.h"

namespace heavyspot {

/// What a live recording knows of the way by which a channel came in. Delays count from the key-phase.
struct InputChain {
  double sensor_delay_s = 0;
  double interface_delay_s = 0;
  double highpass_hz = 0;       ///< Corner of the interface's AC coupling
  bool lacks_loopback = false;  ///< An audio input whose gain, phase and polarity were never measured
};

struct Channel {
  std::string name;
  std::string unit;                 ///< As the source spells it; empty if it does not say
  std::optional<double> direction;  ///< Of a positive reading: radians from +x, with rotation
  InputChain chain;
};

/// What a source delivers, known before the first block.
struct Layout {
  std::vector<Channel> channels;
  std::optional<double> rate_hz;        ///< The mean rate; absent when the source has no time base
  std::optional<std::size_t> frames;    ///< Absent when the source is live
  std::optional<std::size_t> keyphase;  ///< The channel, if the source says which it is
};

/// Frames that lie more sample intervals apart than this have a gap between them.
inline constexpr double gap_in_samples = 3.5;

/// Consecutive samples of every channel. Blocks are shared and never changed, so that a stage which must
/// look back keeps them without copying.
struct Block {
  Block(std::size_t channel_count, std::size_t frame_count)
      : frames(frame_count),
        stride_(frame_count),
        samples_(large_vector<float>(channel_count * frame_count)) {}

  [[nodiscard]] std::span<float> channel(std::size_t i) { return {samples_.data() + i * stride_, frames}; }
  [[nodiscard]] std::span<const float> channel(std::size_t i) const {
    return {samples_.data() + i * stride_, frames};
  }

  std::size_t frames;  ///< May be lowered after filling
  /// Each frame's time in seconds, for a source that is sampled unevenly or has gaps. If empty, frame k
  /// of the whole stream lies at k / rate.
  std::vector<double> times_s;

 private:
  std::size_t stride_;
  std::vector<float> samples_;
};
using BlockPtr = std::shared_ptr<const Block>;

/// Files, the virtual rig and live inputs all deliver samples through this. Every sample is finite.
class BlockSource {
 public:
  virtual ~BlockSource() = default;
  [[nodiscard]] virtual const Layout& layout() const = 0;
  /// The next block, or null at the end.
  [[nodiscard]] virtual BlockPtr next() = 0;
  /// Starts again from the first block.
  virtual void rewind() = 0;
};

}  // namespace heavyspot
