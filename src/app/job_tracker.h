#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/progress.h"
#include "formats/job_file.h"
#include "signal/keyphase/quality.h"
#include "signal/tracking/order_tracker.h"

namespace heavyspot {

/// One recording of a job, tracked. The lists follow the sensors that were asked for.
struct TrackedRecording {
  std::unique_ptr<BlockSource> source;
  TrackOptions options;
  Track track;
  std::vector<Calibration> calibrations;
  Warnings warnings;

  [[nodiscard]] const Channel& channel(std::size_t i) const {
    return source->layout().channels[options.channels[i]];
  }
};

/// Tracks a job's recordings in turn, keeping phase tied to one physical edge of the mark and each sensor to
/// one scale throughout.
class JobTracker {
 public:
  JobTracker(JobFile& file, Progress progress);

  [[nodiscard]] TrackedRecording track(const Path& path, const RunInput& input,
                                       const std::vector<std::size_t>& sensors);

  /// Whether a run's recordings are measured with no key-phase: the job needs no phase and names none, and
  /// the run gives its speed.
  [[nodiscard]] bool does_without_keyphase(const RunInput& input) const;
  /// For such a run: as `track`, but the track stays empty.
  [[nodiscard]] TrackedRecording open_untracked(const Path& path, const RunInput& input,
                                                const std::vector<std::size_t>& sensors);

 private:
  [[nodiscard]] TrackedRecording open(const Path& path, const RunInput& input);
  void follow_mark(TrackedRecording& recording);
  void calibrate(std::size_t sensor, TrackedRecording& recording);

  JobFile& file_;
  Progress progress_;
  std::optional<PulseShape> first_shape_;
  std::vector<std::optional<Unit>> first_units_;  ///< The first that each sensor's channel stated
};

}  // namespace heavyspot
