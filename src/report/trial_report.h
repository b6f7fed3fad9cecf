#pragma once

#include <optional>
#include <string>

#include "balance/advice/trial.h"
#include "formats/json.h"

namespace heavyspot {

[[nodiscard]] std::string trial_text(const Job& job, const std::optional<TrialAdvice>& advice);
[[nodiscard]] Json trial_json(const Job& job, const std::optional<TrialAdvice>& advice);

}  // namespace heavyspot
