#include "app/new_job.h"

#include <algorithm>

#include "formats/job_template.h"
#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"

namespace heavyspot {
namespace {

/// A job is worth writing even if its key-phase must be named by hand.
std::optional<std::size_t> guess_keyphase(BlockSource& source, Warnings& warnings) {
  if (!source.layout().rate_hz) return std::nullopt;
  try {
    return find_keyphase_channel(source, channels_except(source.layout(), {}), {});
  } catch (const Error& error) {
    warnings.push_back({error.code(), error.what()});
    return std::nullopt;
  }
}

}  // namespace

NewJob new_job(const NewJobOptions& options, const Progress& progress) {
  JobOutline outline{.settings = options.settings};
  NewJob job;
  for (const Path& path : options.recordings) {
    require_readable(path);
    outline.recordings.push_back(
        std::filesystem::proximate(path, options.folder.empty() ? "." : options.folder));
  }
  RecordingOptions reading = options.reading;
  if (options.recordings.size() == 1) {  // One file may hold every run.
    const RecordingContents contents = list_recording(options.recordings[0], reading, progress);
    outline.group_key = contents.group_key;
    outline.groups = contents.choices;
    outline.recordings.resize(std::max<std::size_t>(contents.choices.size(), 1), Path(outline.recordings[0]));
    if (!contents.choices.empty()) reading.groups = {contents.choices[0]};
  }
  const std::size_t trials = std::max<std::size_t>(outline.recordings.size(), 1) - 1;
  if (!options.recordings.empty()) {
    const OpenRecording opened = open_recording(options.recordings.front(), reading, progress);
    job.warnings = opened.warnings;
    outline.layout = opened.source->layout();
    outline.keyphase = guess_keyphase(*opened.source, job.warnings);
  }
  const std::size_t sensors =
      outline.layout ? outline.layout->channels.size() - (outline.keyphase ? 1 : 0) : 2;
  outline.planes = options.planes.value_or(trials > 0 ? trials : std::clamp<std::size_t>(sensors, 1, 2));
  job.text = job_template(outline);
  return job;
}

}  // namespace heavyspot
