#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "acquire/packet_queue.h"
#include "formats/capture_file.h"

namespace heavyspot {

struct RecordRequest {
  Path path;                      ///< Ends in .wav
  std::optional<double> seconds;  ///< If absent, until it is stopped
  Overwrite overwrite = Overwrite::refuse;
};

struct RecordingState {
  RecordRequest request;
  bool is_running = true;
  double seconds = 0;  ///< In the file so far, gaps included
  std::uint64_t frames = 0;
  Losses losses;
  std::optional<Warning> fault;  ///< Why it ended early. What was written is kept.
};

/// Streams packets into a file from a thread of its own, so that a slow disk does not hold up the source.
class Recorder {
 public:
  /// A longer gap ends the recording, rather than fill the disk with its marks.
  static constexpr double longest_gap_s = 10;

  /// Makes the file, or throws.
  Recorder(RecordRequest request, const Layout& layout);
  ~Recorder() { end(); }

  /// Waits only if the disk is many seconds behind.
  void push(Packet packet) { queue_.push(std::move(packet)); }
  /// Writes what is waiting and closes the file. With no samples there is no file.
  void end(const std::optional<Warning>& fault = {});
  [[nodiscard]] RecordingState state() const;

 private:
  void run();
  void write_all();

  double rate_hz_;
  CaptureWriter writer_;
  PacketQueue queue_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  RecordingState state_;
  std::optional<Warning> outside_fault_;
  std::jthread thread_;
};

}  // namespace heavyspot
