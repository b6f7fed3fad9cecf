#pragma once

#include <optional>
#include <string>

#include "balance/sweep/bode.h"
#include "formats/recording_file.h"
#include "signal/channel_summary.h"
#include "signal/keyphase/options.h"
#include "signal/tracking/vector_survey.h"

namespace heavyspot {

struct Inspection {
  std::vector<RecordingSummary> parts;
  std::string choice_key;  ///< The key that chooses a group, if they are separate recordings
  Warnings warnings;
};

[[nodiscard]] Inspection inspect(const Path& path, const RecordingOptions& options = {},
                                 const Progress& progress = {});

struct VectorsOptions {
  RecordingOptions recording;
  std::optional<std::string> keyphase_channel;  ///< Found if absent
  KeyphaseOptions keyphase;
  std::optional<Speed> speed;  ///< Which of several speeds in the record to measure at
};

/// The 1X vector of every channel but the key-phase.
[[nodiscard]] VectorSurvey measure_vectors(const Path& path, const VectorsOptions& options = {},
                                           const Progress& progress = {});

struct BodeOptions {
  VectorsOptions reading;
  SlowRoll slow_roll;
  std::optional<Path> after;  ///< The same sweep once the weights are fitted
};

/// 1X against speed for every channel but the key-phase, with the resonances.
[[nodiscard]] BodeStudy study_bode(const Path& path, const BodeOptions& options = {},
                                   const Progress& progress = {});

}  // namespace heavyspot
