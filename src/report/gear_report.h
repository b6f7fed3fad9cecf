#pragma once

#include <string>
#include <vector>

#include "formats/csv_writer.h"
#include "formats/json.h"
#include "gear/networks.h"
#include "gear/rating.h"
#include "report/figure.h"

namespace heavyspot::gear {

[[nodiscard]] std::string text_of(const Rating& rating);
[[nodiscard]] Json json_of(const Rating& rating);
/// Each method against speed under the same force, with the resonance.
[[nodiscard]] Figure figure_of(const Rating& rating);

[[nodiscard]] std::string text_of(const std::vector<Rating>& ratings);
[[nodiscard]] Json json_of(const std::vector<Rating>& ratings);
[[nodiscard]] CsvTable csv_of(const std::vector<Rating>& ratings);
[[nodiscard]] Figure figure_of(const std::vector<Rating>& ratings);

[[nodiscard]] std::string text_of(const NetworkComparison& comparison);
[[nodiscard]] Json json_of(const NetworkComparison& comparison);
[[nodiscard]] Figure figure_of(const NetworkComparison& comparison);

}  // namespace heavyspot::gear
