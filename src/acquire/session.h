#pragma once

#include <memory>
#include <mutex>
#include <thread>

#include "acquire/acquisition.h"
#include "acquire/monitor/monitor.h"

// A live session:
//
//   LiveSession session({.source = parse_source_address("rig:rig.toml")});
//   session.acquisition().rig()->fit({"A: 4 g @ 0"});
//   session.acquisition().start_recording({.path = "trial.wav", .seconds = 5});
//   Snapshot now = session.snapshot();  // now.recording->is_running, now.readings->speed
namespace heavyspot {

struct Snapshot {
  SourceStatus status;
  std::shared_ptr<const ChannelMap> channels;
  Sense phase = Sense::lag;
  std::optional<Readings> readings;  ///< Absent unless samples are coming in now
  std::vector<Alarm> alarms;
  std::optional<RecordingState> recording;
  std::optional<Scope> scope;
  std::optional<Plots> plots;
};

struct SnapshotRequest {
  ViewChoice view;
  bool scope = false;
  bool plots = false;
};

/// An acquisition with a monitor. The monitor has a thread of its own and skips what it has no time for, so
/// nobody who looks can hold up the source or a recording. Any thread may call it.
class LiveSession {
 public:
  explicit LiveSession(const LiveSetup& setup);
  ~LiveSession();

  [[nodiscard]] Acquisition& acquisition() { return acquisition_; }
  /// Takes all but the source from `setup`. Alarms that are on the list stay there.
  void set_up(const LiveSetup& setup);
  [[nodiscard]] Snapshot snapshot(SnapshotRequest request = {});

  void acknowledge_alarms();
  /// Keeps the alarms of the session that this one replaces on the list. Call it before `set_up`.
  void inherit_alarms(LiveSession& earlier);
  /// Calls a member such as `Monitor::clear_plots`.
  void tell_monitor(void (Monitor::*action)());

 private:
  void stop_analysing();

  Acquisition acquisition_;
  std::mutex setting_up_;
  std::mutex mutex_;  ///< Over the monitor and the alarms
  std::unique_ptr<Monitor> monitor_;
  Alarms alarms_;
  bool has_analysed_ = false;
  std::shared_ptr<PacketQueue> queue_;
  std::jthread analyser_;
};

}  // namespace heavyspot
