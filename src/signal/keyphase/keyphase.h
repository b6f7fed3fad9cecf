#pragma once

#include "signal/block_source.h"
#include "signal/keyphase/edge_detector.h"
#include "signal/keyphase/index_picker.h"
#include "signal/keyphase/pulse_train.h"

namespace heavyspot {

/// From the samples of one channel to a mark a turn, block by block. Marks trail the samples by about two
/// seconds and ten turns.
class Keyphase {
 public:
  Keyphase(std::size_t channel, const KeyphaseOptions& options, double rate_hz);

  void push(const Block& block);
  void finish();
  [[nodiscard]] const Marks& marks() const { return marks_; }

 private:
  void pass_on(const std::vector<Pulse>& pulses, bool last);

  std::size_t channel_;
  int pulses_per_turn_;
  EdgeDetector edges_;
  IndexPicker picker_;
  PulseTrain train_;
  Marks marks_;
};

}  // namespace heavyspot
