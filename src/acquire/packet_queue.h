#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

#include "acquire/live_source.h"

namespace heavyspot {

/// Carries packets from one thread to another, holding a bounded number of frames.
class PacketQueue {
 public:
  explicit PacketQueue(std::size_t most_frames) : most_frames_(most_frames) {}

  /// Waits for room. Nothing is added once it is closed.
  void push(Packet packet);
  /// Drops the packet if there is no room.
  void offer(Packet packet);
  /// Waits for a packet. Absent once the queue is closed and empty.
  [[nodiscard]] std::optional<Packet> pop();
  void close();

 private:
  void add(Packet packet);

  std::size_t most_frames_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Packet> packets_;
  std::size_t frames_ = 0;
  bool is_closed_ = false;
};

}  // namespace heavyspot
