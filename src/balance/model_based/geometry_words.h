#pragma once

#include <string>
#include <vector>

#include "balance/job.h"

namespace heavyspot::model_based {

/// What the answer takes on trust, a sentence a line, for a person to check at the machine. The job must have
/// passed `setup_of`.
[[nodiscard]] std::vector<std::string> geometry_in_words(const Job& job);

}  // namespace heavyspot::model_based
