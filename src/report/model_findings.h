#pragma once

#include <string>
#include <vector>

#include "balance/model_based/found_unbalance.h"
#include "formats/json.h"

// The parts that the answers of model-based methods share.
namespace heavyspot {

[[nodiscard]] std::string unbalances_text(const Job& job,
                                          const std::vector<model_based::FoundUnbalance>& found);
[[nodiscard]] Json unbalances_json(const Job& job, const std::vector<model_based::FoundUnbalance>& found);

/// The geometry that was taken on trust, and the request for a check run.
[[nodiscard]] std::string trusted_geometry_text(const Job& job);

}  // namespace heavyspot
