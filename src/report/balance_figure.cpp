#include "report/balance_report.h"

namespace heavyspot {

Figure balance_figure(const Job& job, const Result& result) {
  Panel panel{.kind = Panel::Kind::polar,
              .title = "Corrections",
              .y{.label = std::string(job.conventions.mass_unit.symbol)}};
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    const Polar ideal = to_weight(result.corrections[p].ideal / job.conventions.mass_unit.in_si,
                                  job.conventions.weight_angles);
    panel.series.push_back({job.planes[p].name,
                            {{0, 0}, {ideal.angle_deg, ideal.size}},
                            Series::Style::arrows,
                            static_cast<int>(p)});
  }
  return {job.title, 1, {panel}};
}

}  // namespace heavyspot
