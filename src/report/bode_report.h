#pragma once

#include "balance/sweep/bode.h"
#include "formats/csv_writer.h"
#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot {

[[nodiscard]] std::string bode_text(const BodeStudy& study);
[[nodiscard]] Json bode_json(const BodeStudy& study);
[[nodiscard]] CsvTable bode_csv(const BodeStudy& study);
[[nodiscard]] Figure bode_figure(const BodeStudy& study);

}  // namespace heavyspot
