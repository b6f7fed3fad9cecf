#include <fmt/core.h>

#include <algorithm>

#include "report/findings.h"

namespace heavyspot {

std::string findings_text(const Job& /*job*/, const history::Findings& findings) {
  return fmt::format(
      "Learnt from {} finished jobs. Each, balanced from the others alone, would have lost {:.0f} % of its\n"
      "vibration typically, and {:.0f} % at worst. Expect the same if the sensors, the key-phase and the\n"
      "weights' zero are placed as they were then.\n",
      findings.jobs.size(), 100 * findings.expected, 100 * findings.least);
}

void add_findings(const Job& /*job*/, const history::Findings& findings, Json& answer) {
  Json jobs = Json::array();
  for (const auto& [name, reduction] : findings.jobs)
    jobs.push_back({{"job", name}, {"reduction", reduction}});
  answer["history"] = {{"expected_reduction", findings.expected},
                       {"least_reduction", findings.least},
                       {"penalty", findings.penalty},
                       {"strangeness", findings.strangeness},
                       {"jobs", jobs}};
}

std::vector<Panel> findings_panels(const Job& /*job*/, const history::Findings& findings) {
  Series each{"", {}, Series::Style::dots};
  for (const auto& job : findings.jobs)
    each.points.push_back({each.points.size() + 1.0, 100 * job.reduction});
  const Series typical{"median",
                       {{0.5, 100 * findings.expected}, {each.points.size() + 0.5, 100 * findings.expected}},
                       Series::Style::dashed,
                       Series::grey};
  return {{.title = "Each past job, from the others",
           .x{.label = "past job"},
           .y{.label = "reduction, %", .least = std::min(50.0, 100 * findings.least - 5), .most = 100},
           .series{typical, each}}};
}

}  // namespace heavyspot
