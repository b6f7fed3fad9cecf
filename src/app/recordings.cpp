#include "app/recordings.h"

#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"

namespace heavyspot {

Inspection inspect(const Path& path, const RecordingOptions& options, const Progress& progress) {
  OpenRecording opened = open_recording(path, options, progress);
  return {summarise(*opened.source, progress), std::move(opened.warnings)};
}

VectorSurvey measure_vectors(const Path& path, const VectorsOptions& options, const Progress& progress) {
  const OpenRecording opened = open_timed_recording(path, options.recording, progress);
  BlockSource& source = *opened.source;
  VectorSurvey survey = at_place(path.string(), [&] {
    const std::size_t keyphase =
        options.keyphase_channel
            ? find_channel(source.layout(), *options.keyphase_channel)
            : find_keyphase_channel(source, channels_except(source.layout(), {}), options.keyphase);
    return survey_vectors(source, {keyphase, options.keyphase, channels_except(source.layout(), {keyphase})},
                          options.speed, progress);
  });
  append(survey.warnings, opened.warnings);
  return survey;
}

}  // namespace heavyspot
