#pragma once

#include "views/grid.h"

namespace heavyspot::views {

/// One signal over some time, in the unit shown.
struct Levels {
  std::size_t count = 0;
  double mean = 0;
  double variance = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void add(const Levels& more);
  [[nodiscard]] double rms() const { return std::sqrt(variance); }
  /// The farthest from the mean.
  [[nodiscard]] double peak() const { return std::max(most - mean, mean - least); }
};

struct Slice {
  Span span;  ///< From its first sample to its last
  bool follows_gap = false;
  std::vector<Levels> signals;
};

/// The whole record in one pass, cut at gaps, after `most_frames`, and at each of the rising times `ends_s`.
[[nodiscard]] std::vector<Slice> slices_of(const Subject& subject, std::size_t most_frames,
                                           const std::vector<double>& ends_s = {});

struct Waveforms {
  std::size_t frames_a_slice = 1;
  std::vector<Slice> slices;
  std::vector<Levels> whole;
  /// A few turns, if the slices are too coarse to show them: for each signal, (time, value).
  std::vector<std::vector<std::pair<double, double>>> close_up;
  std::vector<double> marks_s;  ///< Of the key-phase, in the close-up
};

[[nodiscard]] Waveforms waveforms_of(const Subject& subject, std::size_t most_slices, std::size_t turns);

}  // namespace heavyspot::views
