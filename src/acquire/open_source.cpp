#include "acquire/open_source.h"

#include <fmt/core.h>

#include "acquire/loopback_file.h"
#include "acquire/sources/audio.h"
#include "acquire/sources/paced.h"
#include "acquire/sources/stream.h"
#include "core/text.h"
#include "formats/recording_file.h"
#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"

namespace heavyspot {
namespace {

OpenSource opened_as(std::unique_ptr<LiveSource> source, std::string title) {
  Layout layout = source->layout();
  return {std::move(source), std::move(layout), std::move(title)};
}

OpenSource open_audio_source(const LiveSetup& setup) {
  const std::optional<Loopback> loopback =
      setup.loopback ? std::optional(read_loopback_file(*setup.loopback)) : std::nullopt;
  AudioInput input = open_audio({setup.source.name, setup.rate_hz, setup.inputs});
  OpenSource opened = opened_as(std::move(input.source), input.device);
  if (!loopback) return opened;
  if (loopback->device == input.device && loopback->rate_hz == opened.layout.rate_hz) {
    opened.loopback = loopback;
  } else {
    opened.warnings.push_back(
        {code::no_loopback,
         fmt::format("the loop-back calibration is of {} at {:g} Hz, so it is not used: calibrate again",
                     in_quotes(loopback->device), loopback->rate_hz)});
  }
  return opened;
}

/// A recording with no plain key-phase can still be watched.
std::optional<std::size_t> plain_keyphase(BlockSource& source) {
  try {
    return find_keyphase_channel(source, channels_except(source.layout(), {}), {});
  } catch (const Error&) {
    source.rewind();
    return std::nullopt;
  }
}

OpenSource open_replay(const LiveSetup& setup) {
  const Path path = setup.source.name;
  OpenRecording recording = open_timed_recording(path, {setup.rate_hz});
  const auto keyphase = plain_keyphase(*recording.source);
  OpenSource opened = opened_as(
      at_place(path.string(), [&] { return in_real_time(std::move(recording.source)); }), path.filename());
  opened.layout.keyphase = keyphase;
  opened.warnings = recording.warnings;
  return opened;
}

OpenSource open_rig(const LiveSetup& setup) {
  RigFile file = read_rig_file(setup.source.name);
  file.rig.duration.reset();
  file.rig.rate_hz = setup.rate_hz.value_or(file.rig.rate_hz);
  const auto rig = at_place(setup.source.name, [&] { return std::make_shared<VirtualRig>(file.rig); });
  OpenSource opened = opened_as(in_real_time(rig), file.title);
  opened.layout.keyphase = 0;
  opened.rig = rig;
  opened.rig_file = std::move(file);
  opened.warnings = rig->warnings();
  return opened;
}

OpenSource open_stream_source(const LiveSetup& setup) {
  OpenSource opened = opened_as(open_stream(setup.source), setup.source.text());
  if (setup.rate_hz && setup.rate_hz != opened.layout.rate_hz) {
    throw BadInput(code::bad_value, fmt::format("the stream is sampled at {:g} Hz, not the {:g} Hz given: "
                                                "leave the rate out, or set it in the bridge",
                                                opened.layout.rate_hz.value_or(0), *setup.rate_hz));
  }
  return opened;
}

}  // namespace

OpenSource open_source(const LiveSetup& setup) {
  switch (setup.source.kind) {
    case SourceKind::audio: return open_audio_source(setup);
    case SourceKind::replay: return open_replay(setup);
    case SourceKind::rig: return open_rig(setup);
    default: return open_stream_source(setup);
  }
}

}  // namespace heavyspot
