#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/advice/trial.h"
#include "balance/result.h"
#include "formats/json.h"
#include "report/render.h"

// What the station's page shows of a job, worded and in the job's own terms.
namespace heavyspot {

/// Each panel's `title` and its `svg`, for the page to lay out.
[[nodiscard]] Json figure_view(const Figure& figure, LonePanel lone = LonePanel::large);

/// What a model-based method takes on trust, a sentence each; nothing for another method.
[[nodiscard]] std::vector<std::string> geometry_to_confirm(const Job& job);

/// Where the sensors, and the weights' zero at the key-phase edge, lie: degrees from the top, with rotation.
[[nodiscard]] Json directions_view(const Job& job);

/// Each run's readings, and the trial to make next.
[[nodiscard]] Json runs_view(const Job& job, const std::optional<TrialAdvice>& advice);

/// What a run's pieces come to in each plane, as "A: 1.15 g @ 0".
[[nodiscard]] Json totals_view(const Job& job, const Run& run);

/// Each sensor as found and in the last run, and `fall`, the least share by which the highest reading of any
/// unit fell. Null if there is no check run.
[[nodiscard]] Json before_after_view(const Job& job, const Result& result);

/// Each plane's holes, weight, uncertainty and pieces.
[[nodiscard]] Json planes_view(const Job& job, const Result& result);

}  // namespace heavyspot
