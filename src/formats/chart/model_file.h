#pragma once

#include <string>

#include "chart/model.h"
#include "formats/files.h"
#include "formats/json.h"

namespace heavyspot::chart {

/// Every number keeps all its digits, so a model that is read gives the values that it gave when fitted.
[[nodiscard]] std::string model_text(const Model& model);
[[nodiscard]] Model read_model(const Path& path);

[[nodiscard]] Json accuracy_json(const Accuracy& accuracy);

}  // namespace heavyspot::chart
