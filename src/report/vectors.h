#pragma once

#include <string>

#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/figure.h"
#include "signal/tracking/vector_survey.h"

namespace heavyspot {

// Amplitudes are zero to peak and phases are lags.
[[nodiscard]] std::string vectors_text(const VectorSurvey& survey);
[[nodiscard]] Json vectors_json(const VectorSurvey& survey);
/// The trend through the record.
[[nodiscard]] CsvTable vectors_csv(const VectorSurvey& survey);
[[nodiscard]] Figure vectors_figure(const VectorSurvey& survey);

}  // namespace heavyspot
