#include "acquire/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace heavyspot {
namespace {

constexpr std::size_t most_waiting_samples = 16U << 20U;
constexpr std::chrono::milliseconds sync_interval{500};

}  // namespace

Recorder::Recorder(RecordRequest request, const Layout& layout)
    : rate_hz_(layout.rate_hz.value_or(1)),
      writer_(request.path, layout, request.overwrite),
      queue_(most_waiting_samples / layout.channels.size()),
      state_{std::move(request)},
      thread_([this] { run(); }) {}

void Recorder::run() {
  // Against a loss of power. Waiting for the disk here would hold samples back from the file.
  const std::jthread syncing([this](const std::stop_token& stop) {
    for (std::unique_lock lock(mutex_);
         !changed_.wait_for(lock, stop, sync_interval, [&] { return stop.stop_requested(); });) {
      lock.unlock();
      writer_.sync();
      lock.lock();
    }
  });
  std::optional<Warning> fault;
  try {
    write_all();
    writer_.finish();
  } catch (const Error& error) {
    fault = {error.code(), error.what()};
  }
  queue_.close();

  const std::scoped_lock lock(mutex_);
  const bool is_whole = state_.request.seconds && state_.seconds + 0.5 / rate_hz_ >= *state_.request.seconds;
  state_.fault = fault || is_whole ? fault : outside_fault_;
  if (state_.fault && state_.frames > 0)
    state_.fault->message += fmt::format(". The first {:.1f} s are kept", state_.seconds);
  state_.is_running = false;
  changed_.notify_all();
}

void Recorder::write_all() {
  const std::optional<double> seconds = state_.request.seconds;
  const std::uint64_t wanted =
      seconds ? std::max(std::llround(*seconds * rate_hz_), 1LL) : std::numeric_limits<std::uint64_t>::max();
  std::optional<std::uint64_t> origin;
  while (writer_.frames() < wanted) {
    const std::optional<Packet> packet = queue_.pop();
    if (!packet) return;
    if (!origin) origin = packet->first_frame;
    const std::uint64_t first = std::min(packet->first_frame - *origin, wanted);
    const std::uint64_t lost = first - writer_.frames();
    if (lost > longest_gap_s * rate_hz_) {
      throw CannotAnswer(
          code::source_lost,
          fmt::format("the source lost {:.0f} s of samples in a row: check its link, and record again",
                      lost / rate_hz_));
    }
    writer_.write(lost, *packet->block, std::min<std::uint64_t>(packet->block->frames, wanted - first));
    const std::scoped_lock lock(mutex_);
    state_.frames = writer_.frames();
    state_.seconds = writer_.frames() / rate_hz_;
    state_.losses = writer_.losses();
  }
}

void Recorder::end(const std::optional<Warning>& fault) {
  std::unique_lock lock(mutex_);
  if (fault) outside_fault_ = fault;
  queue_.close();
  changed_.wait(lock, [&] { return !state_.is_running; });
}

RecordingState Recorder::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

}  // namespace heavyspot
