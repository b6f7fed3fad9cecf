#pragma once

#include "views/segments.h"

namespace heavyspot::views {

struct WaterfallOptions {
  static constexpr std::size_t most_rows = 10000;

  SpectrumOptions spectrum;
  std::size_t rows = 50;
  std::optional<bool> is_against_speed;  ///< By default, for one run-up or one coast-down
};

struct Cascade {
  struct Row {
    double time_s = 0;
    std::optional<Speed> speed;
    std::vector<std::vector<float>> amplitudes;  ///< For each signal
  };

  Cut cut;
  bool is_against_speed = false;
  std::vector<Row> rows;  ///< By rising time or speed
};

/// Each row gathers the segments in an even step of time or of speed.
[[nodiscard]] Cascade cascade_of(const Subject& subject, const WaterfallOptions& options);

}  // namespace heavyspot::views
