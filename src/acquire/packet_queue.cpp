#include "acquire/packet_queue.h"

namespace heavyspot {

void PacketQueue::add(Packet packet) {
  if (is_closed_) return;
  frames_ += packet.block->frames;
  packets_.push_back(std::move(packet));
  changed_.notify_all();
}

void PacketQueue::push(Packet packet) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return frames_ < most_frames_ || is_closed_; });
  add(std::move(packet));
}

void PacketQueue::offer(Packet packet) {
  const std::scoped_lock lock(mutex_);
  if (frames_ < most_frames_) add(std::move(packet));
}

std::optional<Packet> PacketQueue::pop() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !packets_.empty() || is_closed_; });
  if (packets_.empty()) return std::nullopt;
  Packet packet = std::move(packets_.front());
  packets_.pop_front();
  frames_ -= packet.block->frames;
  changed_.notify_all();
  return packet;
}

void PacketQueue::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

}  // namespace heavyspot
