#include <fmt/core.h>

#include "report/findings.h"
#include "report/polar_panels.h"

namespace heavyspot {

std::string findings_text(const Job& /*job*/, const amplitude_only::Findings& findings) {
  return fmt::format("Found without phase. The fit explains the amplitudes to {:.1f} %.\n",
                     100 * findings.misfit);
}

void add_findings(const Job& /*job*/, const amplitude_only::Findings& findings, Json& answer) {
  answer["amplitude_misfit"] = findings.misfit;
}

std::vector<Panel> findings_panels(const Job& job, const amplitude_only::Findings& findings) {
  if (findings.circles.empty()) return {};
  Panel panel = weight_panel(job, "The runs' circles meet at the correction");
  const auto point = [&](Phasor weight) { return weight_point(weight, job.conventions); };
  int colour = 0;
  for (const auto& [run, centre, radius] : findings.circles) {
    panel.series.push_back({run, circle_about(centre, radius, point), Series::Style::line, colour});
    panel.series.push_back({"", {point(centre)}, Series::Style::dots, colour++});
  }
  return {panel};
}

}  // namespace heavyspot
