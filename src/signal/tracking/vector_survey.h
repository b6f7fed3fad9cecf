#pragma once

#include <optional>
#include <vector>

#include "signal/keyphase/quality.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot {

/// A few consecutive turns, averaged.
struct TrendPoint {
  double time_s = 0;
  Speed speed;
  bool is_used = false;  ///< Whether it lies in the steady part
  std::vector<MeanVector> vectors;
};

/// What a recording shows at 1X, in its own numbers.
struct VectorSurvey {
  Channel keyphase;
  Edge edge = Edge::rising;
  PulseShape pulse;
  std::size_t pulses = 0;  ///< One a turn, after repair
  SteadyPart steady;
  std::vector<Channel> channels;
  std::vector<MeanVector> vectors;  ///< Over the steady part
  std::vector<TrendPoint> trend;    ///< Through the whole record
  Warnings warnings;
};

[[nodiscard]] VectorSurvey survey_vectors(BlockSource& source, const TrackOptions& options,
                                          std::optional<Speed> near = {}, const Progress& progress = {});

}  // namespace heavyspot
