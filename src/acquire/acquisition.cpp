#include "acquire/acquisition.h"

#include <fmt/core.h>

namespace heavyspot {
namespace {

constexpr double seconds_to_stall = 0.75;
constexpr double seconds_to_start = 3;

/// With no channels set up, the rig's key-phase is read as its file describes it.
LiveSetup with_rig_keyphase(LiveSetup setup, const OpenSource& opened) {
  if (!opened.rig || !setup.channels.empty()) return setup;
  for (std::size_t i = 1; i <= opened.layout.channels.size(); ++i)
    setup.channels.push_back({.input = std::to_string(i)});
  const RigKeyphase& keyphase = opened.rig->rig().keyphase;
  setup.channels[0].keyphase = {keyphase.falling ? Edge::falling : Edge::rising, keyphase.pulses_per_turn};
  return setup;
}

}  // namespace

Acquisition::Acquisition(const LiveSetup& setup) : opened_(open_source(setup)), channels_(map_for(setup)) {
  if (opened_.rig_file) rig_ = std::make_unique<RigControls>(opened_.rig, *opened_.rig_file);
}

std::shared_ptr<const ChannelMap> Acquisition::map_for(const LiveSetup& setup) const {
  return std::make_shared<ChannelMap>(with_rig_keyphase(setup, opened_), opened_.layout, opened_.loopback);
}

void Acquisition::start() {
  heard_ = LiveClock::now();
  reader_ = std::jthread([this](const std::stop_token& stop) { read_all(stop); });
}

void Acquisition::release() {
  {
    const std::scoped_lock lock(mutex_);
    require_no_recording();
  }
  reader_ = {};
  opened_.source.reset();
}

void Acquisition::read_all(const std::stop_token& stop) {
  try {
    while (!stop.stop_requested() && !opened_.source->has_ended()) {
      if (const auto packet = opened_.source->read()) {
        pass_on(*packet);
      } else if (const auto running = recorder();
                 running && seconds_since(heard_) > Recorder::longest_gap_s) {
        running->end(Warning{code::source_lost, status().message});
      }
    }
    close(SourceState::ended, std::nullopt);
  } catch (const Error& error) {
    close(SourceState::lost, Warning{error.code(), error.what()});
  } catch (const std::exception& error) {
    close(SourceState::lost, Warning{code::source_lost, error.what()});
  }
}

void Acquisition::pass_on(const Packet& raw) {
  std::unique_lock lock(mutex_);
  const std::optional<Packet> packet = channels_->apply(raw);
  if (!packet) return;
  if (packet->first_frame > next_frame_) {
    ++status_.losses.gaps;
    status_.losses.frames += packet->first_frame - next_frame_;
  }
  next_frame_ = packet->first_frame + packet->block->frames;
  status_.state = SourceState::running;
  heard_ = LiveClock::now();
  packet_s_ = packet->block->frames / opened_.layout.rate_hz.value_or(1);
  if (listener_) listener_(*packet);
  const std::shared_ptr<Recorder> recorder = recorder_;
  lock.unlock();
  if (recorder) recorder->push(*packet);
}

void Acquisition::close(SourceState state, const std::optional<Warning>& fault) {
  std::unique_lock lock(mutex_);
  status_.state = state;
  if (fault) status_.message = fault->message;
  const std::shared_ptr<Recorder> recorder = recorder_;
  lock.unlock();
  if (recorder) recorder->end(fault);
}

SourceStatus Acquisition::status() const {
  const std::scoped_lock lock(mutex_);
  const double silent_s = seconds_since(heard_);
  const bool is_stalled = status_.state == SourceState::running
                              ? silent_s > seconds_to_stall + packet_s_
                              : status_.state == SourceState::starting && silent_s > seconds_to_start;
  if (!is_stalled) return status_;
  return {SourceState::stalled,
          fmt::format("no usable samples have come for {:.0f} s: check the source and its cable", silent_s),
          status_.losses};
}

std::shared_ptr<const ChannelMap> Acquisition::channels() const {
  const std::scoped_lock lock(mutex_);
  return channels_;
}

Warnings Acquisition::warnings() const {
  Warnings all = opened_.warnings;
  append(all, channels()->warnings());
  return all;
}

void Acquisition::require_no_recording() const {
  if (recorder_ && recorder_->state().is_running)
    throw BadInput(code::busy_recording, "a recording is running: stop it first");
}

void Acquisition::remap(std::shared_ptr<const ChannelMap> channels, Listener listener) {
  const std::scoped_lock lock(mutex_);
  require_no_recording();
  channels_ = std::move(channels);
  listener_ = std::move(listener);
}

void Acquisition::start_recording(RecordRequest request) {
  const std::scoped_lock lock(mutex_);
  require_no_recording();
  if (status_.state == SourceState::lost || status_.state == SourceState::ended)
    throw CannotAnswer(code::source_lost, "the source has stopped: connect again, and then record");
  recorder_ = std::make_shared<Recorder>(std::move(request), channels_->layout());
}

std::shared_ptr<Recorder> Acquisition::recorder() const {
  const std::scoped_lock lock(mutex_);
  return recorder_;
}

void Acquisition::stop_recording() {
  if (const auto running = recorder()) running->end();
}

std::optional<RecordingState> Acquisition::recording() const {
  const auto last = recorder();
  return last ? std::optional(last->state()) : std::nullopt;
}

}  // namespace heavyspot
