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
  const std::size_t trials = std::max<std::size_t>(options.recordings.size(), 1) - 1;
  JobOutline outline{.rate_hz = options.reading.rate_hz};
  NewJob job;
  for (const Path& path : options.recordings) {
    require_readable(path);
    outline.recordings.push_back(
        std::filesystem::proximate(path, options.folder.empty() ? "." : options.folder));
  }
  if (!options.recordings.empty()) {
    const OpenRecording opened = open_recording(options.recordings.front(), options.reading, progress);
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
