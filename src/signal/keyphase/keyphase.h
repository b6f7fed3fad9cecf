#pragma once

#include "signal/block_source.h"
#include "signal/keyphase/edge_detector.h"
#include "signal/keyphase/index_picker.h"
#include "signal/keyphase/pulse_train.h"

namespace heavyspot {

/// From the samples of one channel to a mark a turn, block by block. Regular marks trail the samples by
/// six turns and two seconds, or a tenth of a second if live.
class Keyphase {
 public:
  Keyphase(std::size_t channel, const KeyphaseOptions& options, double rate_hz);

  void push(const Block& block);
  void finish();
  [[nodiscard]] const Marks& marks() const { return marks_; }
  /// The newest edge, whether or not it will be a mark.
  [[nodiscard]] const std::optional<Pulse>& last_pulse() const { return last_pulse_; }
  /// Hands over and forgets the first `turns` marks, and every repair so far.
  [[nodiscard]] Marks take_marks(std::size_t turns);

 private:
  void pass_on(const std::vector<Pulse>& pulses, bool last);

  std::size_t channel_;
  int pulses_per_turn_;
  EdgeDetector edges_;
  IndexPicker picker_;
  PulseTrain train_;
  Marks marks_;
  std::optional<Pulse> last_pulse_;
};

}  // namespace heavyspot
