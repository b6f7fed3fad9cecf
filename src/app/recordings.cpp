#include "app/recordings.h"

#include <algorithm>
#include <tuple>

#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"
#include "signal/keyphase/quality.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/vector_warnings.h"

namespace heavyspot {
namespace {

TrackOptions every_channel(BlockSource& source, const VectorsOptions& options) {
  const std::size_t keyphase =
      options.keyphase_channel
          ? find_channel(source.layout(), *options.keyphase_channel)
          : find_keyphase_channel(source, channels_except(source.layout(), {}), options.keyphase);
  return {keyphase, options.keyphase, channels_except(source.layout(), {keyphase})};
}

Bode bode_of(const Path& path, const BodeOptions& options, Warnings& warnings, const Progress& progress) {
  const OpenRecording opened = open_timed_recording(path, options.reading.recording, progress);
  append(warnings, opened.warnings);
  return at_place(path.string(), [&] {
    const std::vector<Channel>& all = opened.source->layout().channels;
    const TrackOptions wanted = every_channel(*opened.source, options.reading);
    const Track track = track_orders(*opened.source, wanted, progress);
    Warnings own = keyphase_warnings(track.marks, all[wanted.keyphase_channel].name);
    std::vector<Channel> channels;
    for (const std::size_t channel : wanted.channels) {
      append(own, signal_warnings(track, channels.size(), all[channel].name));
      channels.push_back(all[channel]);
    }
    append(warnings, own, path.filename().string());
    return make_bode(track, std::move(channels), options.slow_roll);
  });
}

}  // namespace

Inspection inspect(const Path& path, const RecordingOptions& options, const Progress& progress) {
  const RecordingContents contents = list_recording(path, options, progress);
  Inspection found{{}, contents.choices.empty() ? "" : contents.group_key, contents.warnings};
  for (const auto& [group, source] : contents.parts) {
    RecordingSummary part = summarise(*source, progress);
    part.group = group;
    const auto timing = [](const RecordingSummary& of) { return std::tie(of.group, of.frames, of.rate_hz); };
    if (found.parts.empty() || timing(found.parts.back()) != timing(part)) {
      found.parts.push_back(std::move(part));
    } else {
      std::ranges::move(part.channels, std::back_inserter(found.parts.back().channels));
    }
  }
  return found;
}

VectorSurvey measure_vectors(const Path& path, const VectorsOptions& options, const Progress& progress) {
  const OpenRecording opened = open_timed_recording(path, options.recording, progress);
  BlockSource& source = *opened.source;
  VectorSurvey survey = at_place(path.string(), [&] {
    return survey_vectors(source, every_channel(source, options), options.speed, progress);
  });
  append(survey.warnings, opened.warnings);
  return survey;
}

BodeStudy study_bode(const Path& path, const BodeOptions& options, const Progress& progress) {
  BodeStudy study;
  study.before = bode_of(path, options, study.warnings, progress);
  if (options.after) compare_with(bode_of(*options.after, options, study.warnings, progress), study);
  return study;
}

}  // namespace heavyspot
