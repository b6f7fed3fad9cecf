#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "acquire/channel_map.h"
#include "acquire/open_source.h"
#include "acquire/recorder.h"
#include "acquire/rig_controls.h"

namespace heavyspot {

namespace code {
inline constexpr Code busy_recording{"busy-recording"};
}  // namespace code

enum class SourceState { starting, running, stalled, lost, ended };
inline const std::vector<std::string> source_state_names{"starting", "running", "stalled", "lost", "ended"};

struct SourceStatus {
  SourceState state = SourceState::starting;
  std::string message;  ///< For a source that is stalled or lost: why, and what to do
  Losses losses;
};

/// An open source, read by a thread of its own into channels and, when asked, into a file. Any thread may
/// call it.
class Acquisition {
 public:
  /// Is given every packet on the reading thread, so it must not wait.
  using Listener = std::function<void(const Packet&)>;

  /// Opens the source, or throws. Nothing is read until `start`.
  explicit Acquisition(const LiveSetup& setup);
  void start();
  /// Frees the device at once, whoever still holds this. Refused while recording.
  void release();

  [[nodiscard]] const std::string& title() const { return opened_.title; }
  /// The source's own inputs, before the set-up.
  [[nodiscard]] const Layout& inputs() const { return opened_.layout; }
  [[nodiscard]] std::shared_ptr<const ChannelMap> channels() const;
  [[nodiscard]] Warnings warnings() const;
  [[nodiscard]] SourceStatus status() const;
  /// Null unless the source is the virtual rig.
  [[nodiscard]] RigControls* rig() const { return rig_.get(); }

  /// Throws BadInput if the set-up does not suit the source.
  [[nodiscard]] std::shared_ptr<const ChannelMap> map_for(const LiveSetup& setup) const;
  /// Changes what the inputs mean and who listens, without opening the source again. Refused while recording.
  void remap(std::shared_ptr<const ChannelMap> channels, Listener listener);

  /// Throws if a recording is running already, the source has gone, or the file cannot be made.
  void start_recording(RecordRequest request);
  /// Returns once the file is whole.
  void stop_recording();
  /// Of the running recording, or else the last.
  [[nodiscard]] std::optional<RecordingState> recording() const;

 private:
  void read_all(const std::stop_token& stop);
  void pass_on(const Packet& raw);
  void close(SourceState state, const std::optional<Warning>& fault);
  void require_no_recording() const;
  [[nodiscard]] std::shared_ptr<Recorder> recorder() const;

  OpenSource opened_;
  std::unique_ptr<RigControls> rig_;

  mutable std::mutex mutex_;
  std::shared_ptr<const ChannelMap> channels_;
  Listener listener_;
  std::shared_ptr<Recorder> recorder_;
  SourceStatus status_;
  std::uint64_t next_frame_ = 0;
  LiveClock::time_point heard_ = LiveClock::now();
  double packet_s_ = 0;  ///< The length of the last packet
  std::jthread reader_;
};

}  // namespace heavyspot
