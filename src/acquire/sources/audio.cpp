#include "acquire/sources/audio.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <portaudio.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <thread>
#include <utility>

#include "core/text.h"
#include "formats/descriptor.h"

namespace heavyspot {
namespace {

/// The driver's buffer, which is how long the reader may be held up without loss.
constexpr double audio_buffer_s = 0.5;
/// Sound servers offer 32 or more inputs whatever the hardware has.
constexpr int most_real_inputs = 31;

/// Runs a PortAudio call that may not overlap another. ALSA and JACK meanwhile report on standard error every
/// device that they try and do not find, so that is closed to them.
template <class Call>
PaError exclusively(const Call& call) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const Descriptor saved(dup(STDERR_FILENO));
  dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), STDERR_FILENO);
  const PaError error = call();
  dup2(saved.get(), STDERR_FILENO);
  return error;
}

struct AudioSystem {
  AudioSystem() {
    if (const PaError error = exclusively(Pa_Initialize); error != paNoError)
      throw BadInput(code::no_source,
                     fmt::format("cannot start the sound system: {}", Pa_GetErrorText(error)));
  }
  AudioSystem(const AudioSystem&) = delete;
  AudioSystem& operator=(const AudioSystem&) = delete;
  ~AudioSystem() { exclusively(Pa_Terminate); }
};

std::vector<PaDeviceIndex> input_devices() {
  std::vector<PaDeviceIndex> devices;
  for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); ++i) {
    if (Pa_GetDeviceInfo(i)->maxInputChannels > 0) devices.push_back(i);
  }
  return devices;
}

PaDeviceIndex find_device(const std::string& wanted) {
  std::vector<std::string> all;
  std::vector<std::string> similar;
  PaDeviceIndex found = paNoDevice;
  for (const PaDeviceIndex i : input_devices()) {
    const std::string& name = all.emplace_back(Pa_GetDeviceInfo(i)->name);
    if (name == wanted || (wanted.empty() && i == Pa_GetDefaultInputDevice())) return i;
    if (lower(name).find(lower(wanted)) == std::string::npos) continue;
    similar.push_back(name);
    found = i;
  }
  if (similar.size() == 1) return found;
  if (all.empty())
    throw BadInput(code::no_source,
                   "there is no audio input: plug the interface in, and close other programs that use it");
  throw BadInput(code::no_source,
                 fmt::format("{} audio input is called {}: use {}", similar.empty() ? "no" : "more than one",
                             in_quotes(wanted), list_of(similar.empty() ? all : similar, "or")));
}

class AudioSource : public LiveSource {
 public:
  explicit AudioSource(const AudioOptions& options)
      : index_(find_device(options.device)), device_(*Pa_GetDeviceInfo(index_)) {
    const int offered = device_.maxInputChannels;
    const bool is_hardware = offered <= most_real_inputs || name().find("(hw:") != std::string::npos;
    const int inputs = options.inputs.value_or(is_hardware ? offered : 2);
    if (inputs > offered)
      throw BadInput(code::bad_value,
                     fmt::format("{} has {} inputs, not {}: use fewer", in_quotes(name()), offered, inputs));
    rate_hz_ = options.rate_hz.value_or(device_.defaultSampleRate);
    const PaStreamParameters input{index_, inputs, paFloat32, audio_buffer_s};
    input_ = start(&input, nullptr, nullptr);
    // A driver may settle for a rate near the one asked for, and every speed would be out by as much.
    rate_hz_ = Pa_GetStreamInfo(input_.get())->sampleRate;
    layout_.rate_hz = rate_hz_;
    for (int c = 1; c <= inputs; ++c)
      layout_.channels.push_back({.name = std::to_string(c), .chain{.lacks_loopback = true}});
    if (options.play != nullptr) play(options.play(rate_hz_));
  }

  [[nodiscard]] std::string name() const { return device_.name; }
  [[nodiscard]] const Layout& layout() const override { return layout_; }

  [[nodiscard]] std::optional<Packet> read() override {
    const long frames = frames_at_once();
    const long ready = wait_for(frames);
    if (ready < frames) return std::nullopt;
    interleaved_.resize(frames * layout_.channels.size());
    const PaError error = Pa_ReadStream(input_.get(), interleaved_.data(), frames);
    if (error == paInputOverflowed) {
      mark_gap_before(ready);
    } else {
      require_alive(error);
    }
    last_read_ = LiveClock::now();
    unread_ = ready - frames;
    next_frame_ += frames;
    return Packet{next_frame_ - frames, deinterleave(interleaved_, layout_.channels.size())};
  }

 private:
  struct Close {
    void operator()(PaStream* stream) const {
      exclusively([&] { return Pa_CloseStream(stream); });
    }
  };
  using Stream = std::unique_ptr<PaStream, Close>;

  [[nodiscard]] long frames_at_once() const { return std::lround(rate_hz_ / 50) + 1; }

  Stream start(const PaStreamParameters* input, const PaStreamParameters* output,
               PaStreamCallback* callback) {
    PaStream* opened = nullptr;
    PaError error = exclusively([&] {
      return Pa_OpenStream(&opened, input, output, rate_hz_, frames_at_once(), paClipOff | paDitherOff,
                           callback, this);
    });
    Stream stream(opened);
    if (error == paNoError) error = Pa_StartStream(opened);
    if (error == paNoError) return stream;
    throw BadInput(
        code::no_source,
        fmt::format(
            "cannot open {} at {:g} Hz ({}): try its usual {:g} Hz, and close other programs that use it",
            in_quotes(name()), rate_hz_, Pa_GetErrorText(error), device_.defaultSampleRate));
  }

  void play(std::vector<float> period) {
    if (device_.maxOutputChannels == 0)
      throw BadInput(
          code::no_source,
          fmt::format("{} has no output to play the signal on: choose a device that has", in_quotes(name())));
    period_ = std::move(period);
    outputs_ = std::min(device_.maxOutputChannels, 2);
    const PaStreamParameters output{index_, outputs_, paFloat32, audio_buffer_s};
    output_ = start(nullptr, &output, fill_output);
  }

  static int fill_output(const void*, void* output, unsigned long frames, const PaStreamCallbackTimeInfo*,
                         PaStreamCallbackFlags, void* self) {
    auto& source = *static_cast<AudioSource*>(self);
    auto* sample = static_cast<float*>(output);
    for (unsigned long k = 0; k < frames; ++k)
      sample = std::fill_n(sample, source.outputs_, source.period_[source.played_++ % source.period_.size()]);
    return paContinue;
  }

  /// The driver does not say how many frames went, so the clock does. It is always enough to be seen as a
  /// gap.
  void mark_gap_before(long waiting) {
    const double due = std::exchange(unread_, 0) + seconds_since(last_read_) * rate_hz_;
    next_frame_ += std::llround(std::max(due - waiting, 2 * gap_in_samples));
    last_read_ = LiveClock::now();
  }

  /// A sound server drops what overflows without a word, so nothing that waited that long can be trusted.
  void restart_if_held_up() {
    if (next_frame_ > 0 && seconds_since(last_look_) > audio_buffer_s) {
      require_alive(Pa_AbortStream(input_.get()));
      require_alive(Pa_StartStream(input_.get()));
      mark_gap_before(0);
    }
    last_look_ = LiveClock::now();
  }

  /// A read of a device that has stalled never returns, so only what is there is read.
  long wait_for(long frames) {
    for (const auto limit = LiveClock::now() + patience; LiveClock::now() < limit;) {
      restart_if_held_up();
      const long ready = Pa_GetStreamReadAvailable(input_.get());
      if (ready >= frames || ready == paInputOverflowed) return std::max(ready, frames);
      require_alive(static_cast<PaError>(std::min(ready, 0L)));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return 0;
  }

  void require_alive(PaError error) const {
    if (error == paNoError) return;
    throw CannotAnswer(code::source_lost,
                       fmt::format("{} has stopped ({}): check its cable, and connect again",
                                   in_quotes(name()), Pa_GetErrorText(error)));
  }

  AudioSystem system_;
  PaDeviceIndex index_;
  PaDeviceInfo device_;
  double rate_hz_ = 0;
  Layout layout_;
  std::vector<float> interleaved_;
  std::uint64_t next_frame_ = 0;
  LiveClock::time_point last_read_ = LiveClock::now();
  long unread_ = 0;  ///< Frames that the driver still held then
  LiveClock::time_point last_look_;

  std::vector<float> period_;
  std::size_t played_ = 0;
  int outputs_ = 0;
  Stream input_;
  Stream output_;
};

}  // namespace

std::vector<AudioDevice> audio_devices() {
  const AudioSystem system;
  std::vector<AudioDevice> devices;
  for (const PaDeviceIndex i : input_devices()) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(i);
    devices.push_back({info.name, Pa_GetHostApiInfo(info.hostApi)->name, info.maxInputChannels,
                       info.maxOutputChannels, info.defaultSampleRate, i == Pa_GetDefaultInputDevice()});
  }
  return devices;
}

AudioInput open_audio(const AudioOptions& options) {
  auto source = std::make_unique<AudioSource>(options);
  std::string name = source->name();
  return {std::move(source), std::move(name)};
}

}  // namespace heavyspot
