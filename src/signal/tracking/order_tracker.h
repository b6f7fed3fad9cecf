#pragma once

#include <optional>
#include <vector>

#include "core/progress.h"
#include "signal/keyphase/keyphase.h"
#include "signal/tracking/block_window.h"
#include "signal/tracking/track.h"
#include "signal/tracking/turn_sums.h"

namespace heavyspot {

struct TrackOptions {
  std::size_t keyphase_channel = 0;
  KeyphaseOptions keyphase;
  std::vector<std::size_t> channels;
};

/// Takes a 1X vector a turn from each channel, on the measured shaft angle, as blocks arrive.
class OrderTracker {
 public:
  OrderTracker(TrackOptions options, double rate_hz);

  void push(BlockPtr block);
  /// Hands over and forgets what is settled, pickup included, so that an endless stream needs no more memory.
  [[nodiscard]] Track take();
  [[nodiscard]] const std::optional<Pulse>& last_pulse() const { return keyphase_.last_pulse(); }
  /// Ends the stream. The track leaves out what was only pickup at standstill.
  [[nodiscard]] Track finish();

 private:
  struct ChannelTurn {
    TurnSums sums;  ///< Of the samples less `origin`
    float origin = 0;
  };
  struct WholeTurn {
    double period_s = 0;
    std::vector<Stretch> stretches;  ///< Valid until the next block arrives
    TurnSums unit;
    std::vector<ChannelTurn> channels;
  };

  void take_turns(bool last);
  [[nodiscard]] std::optional<WholeTurn> integrate(const TurnShape& shape, TurnWeights& weights) const;
  [[nodiscard]] bool is_clipped(const WholeTurn& before, const WholeTurn& after, std::size_t c) const;
  [[nodiscard]] Turn join(const WholeTurn& before, const WholeTurn& after, double time_s) const;

  TrackOptions options_;
  double rate_hz_;
  Keyphase keyphase_;
  BlockWindow window_;

  std::size_t next_mark_ = 1;  ///< The mark that ends the next turn to take
  std::optional<WholeTurn> previous_;
  std::vector<Turn> turns_;
};

/// Tracks all that is left of a source. Throws `no-keyphase` if the pulses are not usable.
[[nodiscard]] Track track_orders(BlockSource& source, const TrackOptions& options,
                                 const Progress& progress = {});

}  // namespace heavyspot
