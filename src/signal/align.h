#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "signal/block_source.h"

namespace heavyspot {

/// Channels that were sampled at the same instants.
struct Strand {
  std::unique_ptr<BlockSource> source;  ///< It knows how many frames it has
  std::optional<double> start_s;        ///< Of the first frame, on a clock that all strands share
  bool has_own_rate = true;             ///< Not if it has none, or the one that a user gave
  std::string origin;                   ///< The group or file

  /// In seconds, or in frames if it has no rate.
  [[nodiscard]] double duration() const;
};

/// Removes the strands that last under a tenth of the longest, and returns the names of their channels.
std::vector<std::string> drop_brief_strands(std::vector<Strand>& strands);

/// In words, how the strands differ in start or length, if they do. Throws BadInput if their rates are in
/// doubt.
[[nodiscard]] std::optional<std::string> misfit_of(const std::vector<Strand>& strands);

/// Every channel at the instants of the fastest strand, for as long as all have samples. Strands start
/// together unless all state their start. The number of frames is an estimate.
[[nodiscard]] std::unique_ptr<BlockSource> align(std::vector<Strand> strands);

/// A timed source at evenly spaced instants. Gaps remain, and then its blocks have times.
[[nodiscard]] std::unique_ptr<BlockSource> resampled(std::unique_ptr<BlockSource> source, double rate_hz);

}  // namespace heavyspot
