#pragma once

#include <string>

#include "chart/fit.h"
#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot::chart {

struct FittedChart {
  Fit fit;
  std::string layout;  ///< How its points were read, in words
  Warnings warnings;
};

[[nodiscard]] std::string text_of(const FittedChart& chart);
[[nodiscard]] Json json_of(const FittedChart& chart);
/// Each point with the fit's value and its errors.
[[nodiscard]] CsvTable csv_of(const FittedChart& chart);
/// The fit over the points, and the errors.
[[nodiscard]] Figure figure_of(const FittedChart& chart);

struct Evaluation {
  Model model;
  Matrix places;
  Vector values;  ///< NaN outside the chart
  Warnings warnings;
};

[[nodiscard]] std::string text_of(const Evaluation& evaluation);
[[nodiscard]] Json json_of(const Evaluation& evaluation);
[[nodiscard]] CsvTable csv_of(const Evaluation& evaluation);

/// "accuracy from 6 to 12, and speed from 0 to between 16.11 and 50"
[[nodiscard]] std::string domain_words(const Model& model);

}  // namespace heavyspot::chart
