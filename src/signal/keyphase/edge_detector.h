#pragma once

#include <optional>
#include <span>
#include <vector>

#include "signal/keyphase/options.h"
#include "signal/keyphase/pulse.h"
#include "signal/keyphase/pulse_levels.h"

namespace heavyspot {

/// Finds edges in a stream of samples, with hysteresis about levels that adapt. Each edge is timed between
/// the levels just before and after it, so droop from AC coupling does not move it. The result does not
/// depend on how the stream is cut into blocks.
class EdgeDetector {
 public:
  EdgeDetector(Edge edge, double rate_hz, Haste haste = Haste::file);

  /// `times_s` is empty for a stream that is evenly sampled from time 0.
  void push(std::span<const float> samples, std::span<const double> times_s, std::vector<Pulse>& found);
  void finish(std::vector<Pulse>& found);

 private:
  void measure_part(std::size_t size);
  void scan_part(std::vector<Pulse>& found);
  void close_pulse(double time_s, std::vector<Pulse>& found);
  [[nodiscard]] std::optional<Pulse> time_edge(std::size_t trigger, Levels levels) const;
  [[nodiscard]] double time_of(std::size_t index) const;

  float sign_;  ///< Samples are stored so that the wanted edge rises
  double rate_hz_;
  std::size_t part_size_;
  std::size_t parts_ahead_;
  PulseLevels levels_;

  std::vector<float> samples_;
  std::vector<double> times_s_;
  std::size_t dropped_ = 0;   ///< Frames before samples_[0]
  std::size_t measured_ = 0;  ///< Index up to which parts have gone to levels_
  std::size_t scanned_ = 0;

  bool armed_ = false;
  double armed_at_s_ = 0;
  std::optional<Pulse> open_;  ///< An edge whose pulse has not ended yet
};

}  // namespace heavyspot
