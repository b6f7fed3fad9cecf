#include "acquire/session.h"

#include <utility>

namespace heavyspot {
namespace {

/// The monitor skips ahead rather than fall farther behind than this.
constexpr double most_lag_s = 1;

}  // namespace

LiveSession::LiveSession(const LiveSetup& setup) : acquisition_(setup) {
  set_up(setup);
  acquisition_.start();
}

LiveSession::~LiveSession() { stop_analysing(); }

void LiveSession::stop_analysing() {
  if (queue_) queue_->close();
  analyser_ = {};
}

void LiveSession::set_up(const LiveSetup& setup) {
  const std::scoped_lock one_at_a_time(setting_up_);
  const auto channels = acquisition_.map_for(setup);
  auto monitor = std::make_unique<Monitor>(channels, setup.phase, setup.overspeed);
  const auto queue = std::make_shared<PacketQueue>(
      static_cast<std::size_t>(most_lag_s * channels->layout().rate_hz.value_or(1)) + 1);
  acquisition_.remap(channels, [queue](const Packet& packet) { queue->offer(packet); });
  stop_analysing();

  const std::scoped_lock lock(mutex_);
  monitor_ = std::move(monitor);
  has_analysed_ = false;
  alarms_.end_all();
  queue_ = queue;
  analyser_ = std::jthread([this, queue] {
    while (const auto packet = queue->pop()) {
      const std::scoped_lock analysing(mutex_);
      monitor_->push(*packet, alarms_);
      has_analysed_ = true;
    }
  });
}

Snapshot LiveSession::snapshot(SnapshotRequest request) {
  Snapshot snapshot{.status = acquisition_.status(), .recording = acquisition_.recording()};
  const std::scoped_lock lock(mutex_);
  snapshot.channels = monitor_->channels();
  snapshot.phase = monitor_->phase();
  snapshot.alarms = alarms_.all();
  // The set-up may have changed since the view was chosen.
  if (std::max(request.view.channel, request.view.partner.value_or(0)) >= snapshot.channels->entries().size())
    request = {};
  const bool is_live = snapshot.status.state == SourceState::running && has_analysed_;
  if (is_live) snapshot.readings = monitor_->readings();
  if (is_live && request.scope) snapshot.scope = monitor_->scope(request.view);
  if (request.plots) {
    Plots plots = monitor_->plots(request.view);
    // What has been gathered stays; what claims to be the present goes.
    if (!is_live) plots = {.waterfall = plots.waterfall, .bode = plots.bode, .slow_roll = plots.slow_roll};
    snapshot.plots = std::move(plots);
  }
  return snapshot;
}

void LiveSession::acknowledge_alarms() {
  const std::scoped_lock lock(mutex_);
  alarms_.acknowledge();
}

void LiveSession::inherit_alarms(LiveSession& earlier) {
  const std::scoped_lock lock(mutex_, earlier.mutex_);
  alarms_ = earlier.alarms_;
  alarms_.end_all();
}

void LiveSession::tell_monitor(void (Monitor::*action)()) {
  const std::scoped_lock lock(mutex_);
  (*monitor_.*action)();
}

}  // namespace heavyspot
