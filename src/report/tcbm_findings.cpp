#include <fmt/core.h>

#include "balance/model_based/geometry_words.h"
#include "core/text.h"
#include "report/findings.h"
#include "report/model_findings.h"
#include "report/text_table.h"

namespace heavyspot {

std::string findings_text(const Job& job, const tcbm::Findings& findings) {
  TextRows table{{"Mode from", "Critical speed", "Damping"}};
  for (const auto& [speed, damping_ratio, source] : findings.modes)
    table.push_back(
        {source, fmt::format("{:.0f} rpm", rpm(speed)), significant(100 * damping_ratio, 2) + " %"});
  return fmt::format("{}\nThat unbalance explains all but {:.0f} % of the identified force.\n{}\n{}",
                     unbalances_text(job, findings.unbalances), 100 * findings.misfit, text_table(table),
                     trusted_geometry_text(job));
}

void add_findings(const Job& job, const tcbm::Findings& findings, Json& answer) {
  answer["unbalance"] = unbalances_json(job, findings.unbalances);
  answer["geometry"] = model_based::geometry_in_words(job);
  answer["fit"]["misfit"] = findings.misfit;
  for (const auto& [speed, damping_ratio, source] : findings.modes)
    answer["criticals"].push_back(
        {{"rpm", rpm(speed)}, {"damping_ratio", damping_ratio}, {"source", source}});
}

std::vector<Panel> findings_panels(const Job& job, const tcbm::Findings& findings) {
  std::vector<Panel> panels;
  for (std::size_t p = 0; p < findings.forces.size(); ++p) {
    for (const std::size_t axis : {0, 1}) {
      Series force{"identified", {}, Series::Style::line, 0};
      Series fitted{"of the unbalance found", {}, Series::Style::dashed, 1};
      for (const tcbm::ForceSpan& span : findings.forces[p]) {
        force.points.insert(force.points.end(),
                            {{span.time_s, span.least[axis]}, {span.time_s, span.most[axis]}});
        fitted.points.push_back({span.time_s, findings.sizes[p] * span.per_unbalance});
      }
      panels.push_back(
          {.title = fmt::format("Plane {}: force in {}", job.planes[p].name, axis == 0 ? "x" : "y"),
           .x{"Time (s)"},
           .y{"N"},
           .series{force, fitted}});
    }
  }
  return panels;
}

}  // namespace heavyspot
