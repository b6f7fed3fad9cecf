#pragma once

#include <optional>
#include <vector>

#include "acquire/loopback.h"
#include "acquire/setup.h"

namespace heavyspot {

/// A set-up applied to a source: it turns the source's inputs into named channels in their own units.
class ChannelMap {
 public:
  struct Entry {
    std::size_t input = 0;
    double gain = 1;
    double offset = 0;
    Detector detector = Detector::peak;
    std::optional<KeyphaseOptions> keyphase;
    std::optional<double> alarm;
  };

  /// `loopback`, if there is one, is of this source. Throws BadInput if the set-up does not suit the source.
  ChannelMap(const LiveSetup& setup, const Layout& source, const std::optional<Loopback>& loopback = {});

  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// One for each channel of the layout.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// "mm/s rms"
  [[nodiscard]] std::string amplitude_label(std::size_t channel) const;
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  /// The block always has its times. Absent if a sample is not a usable number, so that the packet counts as
  /// lost.
  [[nodiscard]] std::optional<Packet> apply(const Packet& raw) const;

 private:
  void add(const ChannelSetup& setup, Detector detector, const Layout& source,
           const std::optional<Loopback>& loopback);
  void count_from_keyphase();

  Layout layout_;
  std::vector<Entry> entries_;
  Warnings warnings_;
};

}  // namespace heavyspot
