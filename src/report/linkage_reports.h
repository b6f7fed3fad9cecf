#pragma once

#include <string>

#include "formats/csv_writer.h"
#include "formats/json.h"
#include "linkage/design.h"
#include "linkage/logged_trial.h"
#include "report/figure.h"

// Each study of a linkage as text, JSON, a table and a figure.
namespace heavyspot::linkage {

[[nodiscard]] std::string text_of(const Analysis& analysis);
[[nodiscard]] Json json_of(const Analysis& analysis);
/// The motion and the loads, degree by degree.
[[nodiscard]] CsvTable csv_of(const Analysis& analysis);
[[nodiscard]] Figure figure_of(const Analysis& analysis);
[[nodiscard]] CsvTable csv_of(const CamTable& cam);
/// An SVG file that plays one turn over and over.
[[nodiscard]] std::string animation_of(const Analysis& analysis);

[[nodiscard]] std::string text_of(const Design& found);
[[nodiscard]] Json json_of(const Design& found);
[[nodiscard]] CsvTable csv_of(const Design& found);
[[nodiscard]] Figure figure_of(const Design& found);

[[nodiscard]] std::string text_of(const Learning& learning);
[[nodiscard]] Json json_of(const Learning& learning);
[[nodiscard]] CsvTable csv_of(const Learning& learning);
[[nodiscard]] Figure figure_of(const Learning& learning);

[[nodiscard]] std::string text_of(const FeedTable& table);
[[nodiscard]] Json json_of(const FeedTable& table);
[[nodiscard]] CsvTable csv_of(const FeedTable& table);
[[nodiscard]] Figure figure_of(const FeedTable& table);

/// An aim's name for people, and its unit.
struct AimWords {
  const char* name;
  const char* unit;
};
[[nodiscard]] AimWords words_for(Aim aim);

}  // namespace heavyspot::linkage
