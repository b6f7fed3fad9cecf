#include "app/job_tracker.h"

#include <fmt/core.h>

#include <algorithm>

#include "acquire/loopback.h"
#include "app/sensor_channels.h"
#include "balance/method_needs.h"
#include "core/text.h"
#include "formats/recording_file.h"

namespace heavyspot {
namespace {

constexpr Code keyphase_inverted{"keyphase-inverted"};

/// A mark of another width may be another mark.
Warnings compare_widths(const PulseShape& first, const PulseShape& shape, double rate_hz) {
  const auto width = [](const PulseShape& pulse) {
    return std::min(pulse.after_share, 1 - pulse.after_share);
  };
  const auto [narrow, wide] = std::minmax({width(first), width(shape)});
  if (wide < 1.6 * narrow + 2 / (rate_hz * shape.period_s)) return {};
  return {{code::keyphase_doubtful,
           fmt::format("the key-phase pulse spans {:.0f}°, but {:.0f}° in the first recording: check "
                       "that neither the tach nor its mark has moved",
                       360 * width(shape), 360 * width(first))}};
}

}  // namespace

JobTracker::JobTracker(JobFile& file, Progress progress)
    : file_(file), progress_(std::move(progress)), first_units_(file.inputs.size()) {}

TrackedRecording JobTracker::open(const Path& path, const RunInput& input) {
  OpenRecording opened = open_timed_recording(path, input.reading, progress_);
  append(file_.job.warnings, opened.warnings);
  return {.source = std::move(opened.source)};
}

bool JobTracker::does_without_keyphase(const RunInput& input) const {
  return file_.job.method == Method::amplitude_only && !file_.keyphase.channel && input.speed;
}

TrackedRecording JobTracker::open_untracked(const Path& path, const RunInput& input,
                                            const std::vector<std::size_t>& sensors) {
  TrackedRecording recording = open(path, input);
  at_place(path.string(), [&] {
    recording.options.channels = sensor_channels(file_, sensors, recording.source->layout(), false);
    for (const std::size_t sensor : sensors) calibrate(sensor, recording);
  });
  return recording;
}

TrackedRecording JobTracker::track(const Path& path, const RunInput& input,
                                   const std::vector<std::size_t>& sensors) {
  TrackedRecording recording = open(path, input);
  at_place(path.string(), [&] {
    recording.options = match_channels(file_, sensors, *recording.source);
    for (const std::size_t sensor : sensors) calibrate(sensor, recording);
    follow_mark(recording);
  });
  return recording;
}

void JobTracker::follow_mark(TrackedRecording& recording) {
  auto& [source, options, track, calibrations, warnings] = recording;
  track = track_orders(*source, options, progress_);
  if (!track.marks.has_index) {
    throw CannotAnswer(code::no_keyphase,
                       "the pulses of a turn are all alike, so phase has no fixed zero from run to "
                       "run: make one mark wider, or leave only one");
  }
  const std::optional<MarkEdge> found = pulse_shape(track.marks).mark_edge();
  std::optional<MarkEdge>& wanted = file_.job.mark_edge;
  if (!wanted && !first_shape_) wanted = found;
  if (wanted && found && *wanted != *found) {
    options.keyphase.edge = opposite(options.keyphase.edge);
    source->rewind();
    track = track_orders(*source, options, progress_);
    warnings.push_back({keyphase_inverted,
                        fmt::format("the key-phase is the other way up than before, so its {} edge is used. "
                                    "If the vibration channels are inverted too, record the run again",
                                    name_of(options.keyphase.edge, edge_names))});
  }
  const PulseShape shape = pulse_shape(track.marks);
  if (!first_shape_) first_shape_ = shape;
  append(warnings, keyphase_warnings(track.marks, source->layout().channels[options.keyphase_channel].name));
  append(warnings, compare_widths(*first_shape_, shape, track.rate_hz));
}

void JobTracker::calibrate(std::size_t sensor, TrackedRecording& recording) {
  const Channel& channel = recording.channel(recording.calibrations.size());
  const SensorInput& input = file_.inputs[sensor];
  if (channel.chain.lacks_loopback && needs_of(file_.job).model) {
    throw CannotAnswer(code::no_loopback,
                       fmt::format("{} came from an audio input of unknown gain, phase and polarity, any of "
                                   "which would turn or scale this method's weight: calibrate it by "
                                   "loop-back and record again, or balance by trial runs",
                                   in_quotes(channel.name)));
  }
  const std::optional<Unit> stated = find_sensor_unit(channel.unit);
  std::optional<Unit>& first = first_units_[sensor];
  Warnings repeated;
  const Calibration& calibration = recording.calibrations.emplace_back(
      calibration_for(file_.job.sensors[sensor], input, channel, first ? repeated : recording.warnings));
  const bool is_converted = input.expects_volts || (!input.is_calibrated && calibration.unit == stated);
  if (first && stated && *first != *stated && !is_converted) {
    throw BadInput(
        code::bad_value,
        fmt::format("{} is in {} here but in {} in an earlier recording: save every run in one unit",
                    in_quotes(channel.name), stated->symbol, first->symbol));
  }
  if (!first) first = stated;
}

}  // namespace heavyspot
