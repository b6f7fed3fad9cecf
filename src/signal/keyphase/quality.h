#pragma once

#include <optional>
#include <string_view>

#include "core/errors.h"
#include "signal/keyphase/marks.h"
#include "signal/keyphase/options.h"

namespace heavyspot {

namespace code {
inline constexpr Code keyphase_repaired{"keyphase-repaired"};
inline constexpr Code keyphase_doubtful{"keyphase-doubtful"};
}  // namespace code

/// The typical pulse of a train. Shares are of the time from one pulse to the next.
struct PulseShape {
  double threshold = 0;
  double height = 0;
  double period_s = 0;
  double rise_share = 0;
  double after_share = 0;  ///< From the edge to the opposite one

  [[nodiscard]] bool is_abrupt() const;
  /// Unknown for a wave that is nearly square.
  [[nodiscard]] std::optional<MarkEdge> mark_edge() const;
};

/// `marks` without the hum and noise that are picked up while the shaft stands still.
[[nodiscard]] Marks without_pickup(const Marks& marks);

/// The marks must hold a pulse.
[[nodiscard]] PulseShape pulse_shape(const Marks& marks);

/// Why these marks cannot serve as a key-phase, with what to check; nothing if they can.
[[nodiscard]] std::optional<std::string> keyphase_fault(const Marks& marks, std::string_view channel);

/// Says where usable marks were repaired, and what else about them calls for care.
[[nodiscard]] Warnings keyphase_warnings(const Marks& marks, std::string_view channel);

}  // namespace heavyspot
