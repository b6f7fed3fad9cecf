#pragma once

#include <string>

#include "formats/json.h"
#include "signal/channel_summary.h"

namespace heavyspot {

[[nodiscard]] std::string summary_text(const RecordingSummary& summary);
[[nodiscard]] Json summary_json(const RecordingSummary& summary);

}  // namespace heavyspot
