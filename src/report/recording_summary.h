#pragma once

#include <string>

#include "formats/json.h"
#include "signal/channel_summary.h"

namespace heavyspot {

/// `choice_key` is the option that chooses among groups which are separate recordings; empty if they are one.
[[nodiscard]] std::string summary_text(const std::vector<RecordingSummary>& parts,
                                       const std::string& choice_key);
[[nodiscard]] Json summary_json(const std::vector<RecordingSummary>& parts);

}  // namespace heavyspot
