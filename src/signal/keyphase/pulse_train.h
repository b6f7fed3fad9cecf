#pragma once

#include <optional>
#include <vector>

#include "signal/keyphase/marks.h"
#include "signal/keyphase/pulse_chain.h"

namespace heavyspot {

/// Turns raw pulses into an unbroken count: it locks on to a regular train, leaves out stray pulses, fills in
/// short gaps, and locks on again after long ones.
class PulseTrain {
 public:
  explicit PulseTrain(double rate_hz) : sample_s_(1 / rate_hz) {}

  /// Adds to `marks` what can be settled; with `last`, everything. Every `pulses_a_mark`-th pulse is a mark.
  void push(const std::vector<Pulse>& pulses, bool last, int pulses_a_mark, Marks& marks);

 private:
  bool try_to_lock(bool last, Marks& marks);
  void recover_earlier_turns(Marks& marks);
  bool follow(bool last, Marks& marks);
  void emit(double time_s, const std::optional<Pulse>& pulse, Marks& marks);
  void give_up_before(std::size_t end, Marks& marks);
  void forget_before(std::size_t end);

  double sample_s_;
  int pulses_a_mark_ = 1;
  std::vector<Pulse> pulses_;
  std::vector<double> times_s_;  ///< Of pulses_
  std::size_t next_ = 0;         ///< Those before it are spent if locked, and unmatched so far if not
  std::optional<PulseChain> chain_;
  std::size_t counted_ = 0;  ///< Pulses since locking on
};

}  // namespace heavyspot
