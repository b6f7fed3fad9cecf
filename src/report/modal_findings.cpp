#include <fmt/core.h>

#include "balance/model_based/geometry_words.h"
#include "report/findings.h"
#include "report/model_findings.h"
#include "report/text_table.h"

namespace heavyspot {

std::string findings_text(const Job& job, const modal::Findings& findings) {
  TextRows table{{"", "Critical speed"}};
  for (const Plane& plane : job.planes) table[0].push_back(plane.name);
  for (const auto& [critical, masses] : findings.sets) {
    table.push_back({fmt::format("mode {}", table.size()), fmt::format("{:.0f} rpm", rpm(critical))});
    for (const double mass : masses) table.back().push_back(fmt::format("{:.3f}", mass));
  }
  return fmt::format(
      "Weight sets that move one mode and leave the others{} alone (negative is opposite):\n{}{}",
      findings.keeps_rigid_balance ? " and the low-speed balance" : "", text_table(table),
      findings.is_from_trials ? "" : "\n" + trusted_geometry_text(job));
}

void add_findings(const Job& job, const modal::Findings& findings, Json& answer) {
  answer["modal_planes"] = findings.keeps_rigid_balance ? "N+2" : "N";
  answer["geometry"] = model_based::geometry_in_words(job);
  for (const auto& [critical, masses] : findings.sets)
    answer["weight_sets"].push_back({{"rpm", rpm(critical)}, {"masses", masses}});
}

std::vector<Panel> findings_panels(const Job& job, const modal::Findings& findings) {
  Panel panel{.title = "Weight sets", .x{"Position (mm)"}, .y{"Share of the heaviest"}};
  for (const modal::WeightSet& set : findings.sets) {
    const int number = static_cast<int>(panel.series.size());
    Series& series = panel.series.emplace_back(
        Series{fmt::format("mode {}", number + 1), {}, Series::Style::dots, number});
    for (std::size_t p = 0; p < job.planes.size(); ++p)
      series.points.push_back({1e3 * job.planes[p].position->si, set.masses[p]});
  }
  return {panel};
}

}  // namespace heavyspot
