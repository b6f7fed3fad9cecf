#include "app/record.h"

#include <fmt/core.h>

#include <thread>

#include "acquire/acquisition.h"
#include "acquire/loopback_file.h"
#include "acquire/sources/stream.h"

namespace heavyspot {
namespace {

AudioInput open_loopback(const LiveSetup& setup) {
  if (setup.source.kind != SourceKind::audio)
    throw BadInput(code::bad_value, fmt::format("{} is not an audio interface, so it needs no loop-back",
                                                setup.source.text()));
  return open_audio({setup.source.name, setup.rate_hz, setup.inputs, loopback_signal});
}

}  // namespace

Devices find_devices() { return {audio_devices(), serial_ports()}; }

Recorded record_live(const LiveSetup& setup, const RecordRequest& request,
                     const std::function<bool(double)>& should_stop) {
  Acquisition acquisition(setup);
  acquisition.start_recording(request);
  acquisition.start();
  const auto state = [&] { return acquisition.recording().value_or(RecordingState()); };
  bool was_stopped = false;
  for (bool is_running = true; is_running && !was_stopped;) {
    is_running = state().is_running;
    was_stopped = should_stop(state().seconds);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  acquisition.stop_recording();

  Recorded done{acquisition.title(), acquisition.channels()->layout(), state(), acquisition.warnings()};
  // Ctrl+C also ends a bridge that feeds a pipe.
  if (const auto& fault = done.state.fault; fault && !(was_stopped && fault->code == code::source_lost))
    throw CannotAnswer(fault->code, fault->message);
  if (done.state.frames == 0)
    throw CannotAnswer(code::not_enough_data, "no samples came, so there is no file: check the source");
  const double rate_hz = done.layout.rate_hz.value_or(1);
  append(done.warnings, loss_warnings(done.state.losses, rate_hz));
  if (request.seconds > done.state.seconds + 1 / rate_hz) {
    done.warnings.push_back(
        {code::recording_cut_short, fmt::format("it ended after {:.1f} s of the {:g} s asked for",
                                                done.state.seconds, request.seconds.value_or(0))});
  }
  return done;
}

void play_loopback_signal(const LiveSetup& setup, const Progress& progress) {
  constexpr double seconds = 10;
  const AudioInput input = open_loopback(setup);
  for (const auto start = LiveClock::now(); seconds_since(start) < seconds;) {
    progress("Playing", seconds_since(start) / seconds);
    std::this_thread::sleep_for(LiveSource::patience);
  }
}

Loopback calibrate_inputs(const LiveSetup& setup, double level_v, const Path& file,
                          const Progress& progress) {
  const auto earlier = std::filesystem::exists(file) ? std::optional(read_loopback_file(file)) : std::nullopt;
  const AudioInput input = open_loopback(setup);
  Loopback loopback{input.device, input.source->layout().rate_hz.value_or(1),
                    measure_loopback(*input.source, level_v, progress)};
  if (earlier) loopback.keep_from(*earlier);
  write_loopback_file(file, loopback);
  return loopback;
}

}  // namespace heavyspot
