#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "acquire/live_source.h"

namespace heavyspot {

/// Reads the sample stream of docs/acquisition.md from bytes as they come. It may join a stream anywhere, and
/// passes over damaged packets, whose frames then count as lost.
class StreamDecoder {
 public:
  void feed(std::string_view bytes);
  /// Reads on until the stream has described itself. Throws BadInput for a description that is wrong.
  bool find_layout();
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// The next whole packet of samples. Throws `source-lost` if the sender has started again.
  [[nodiscard]] std::optional<Packet> next();
  /// Whether the sender has said that it is done.
  [[nodiscard]] bool has_ended() const { return has_ended_; }

 private:
  struct Message {
    char kind = 0;
    std::string_view payload;  ///< Valid until `feed`
  };
  [[nodiscard]] std::optional<Message> next_message();
  void read_description(std::string_view text);
  [[nodiscard]] Packet read_samples(std::string_view payload);

  std::string bytes_;
  std::size_t used_ = 0;
  std::string description_;
  Layout layout_;
  std::size_t format_ = 0;
  std::vector<float> scales_;
  std::optional<std::uint64_t> origin_;  ///< The sender's number for the first frame that arrived
  std::uint64_t next_frame_ = 0;
  bool has_ended_ = false;
};

}  // namespace heavyspot
