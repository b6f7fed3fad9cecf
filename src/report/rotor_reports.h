#pragma once

#include <string>

#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/figure.h"
#include "rotor/studies.h"

// Each analysis of a rotor as text, JSON, a table and a figure.
namespace heavyspot {

[[nodiscard]] std::string text_of(const RotorLayout& layout);
[[nodiscard]] Json json_of(const RotorLayout& layout);
[[nodiscard]] CsvTable csv_of(const RotorLayout& layout);
[[nodiscard]] Figure figure_of(const RotorLayout& layout);

[[nodiscard]] std::string text_of(const ModeStudy& study);
[[nodiscard]] Json json_of(const ModeStudy& study);
[[nodiscard]] CsvTable csv_of(const ModeStudy& study);
[[nodiscard]] Figure figure_of(const ModeStudy& study);

[[nodiscard]] std::string text_of(const CampbellStudy& study);
[[nodiscard]] Json json_of(const CampbellStudy& study);
[[nodiscard]] CsvTable csv_of(const CampbellStudy& study);
[[nodiscard]] Figure figure_of(const CampbellStudy& study);

[[nodiscard]] std::string text_of(const ResponseStudy& study);
[[nodiscard]] Json json_of(const ResponseStudy& study);
[[nodiscard]] CsvTable csv_of(const ResponseStudy& study);
[[nodiscard]] Figure figure_of(const ResponseStudy& study);

[[nodiscard]] std::string text_of(const TransientStudy& study);
[[nodiscard]] Json json_of(const TransientStudy& study);
[[nodiscard]] CsvTable csv_of(const TransientStudy& study);
[[nodiscard]] Figure figure_of(const TransientStudy& study);

}  // namespace heavyspot
