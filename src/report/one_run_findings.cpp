#include <fmt/core.h>

#include "balance/model_based/geometry_words.h"
#include "core/text.h"
#include "report/findings.h"
#include "report/model_findings.h"

namespace heavyspot {

std::string findings_text(const Job& job, const one_run::Findings& findings) {
  std::string text = fmt::format(
      "Found with no trial weight, from the balance of forces at {:.0f} rpm{}.\n", rpm(findings.speed),
      findings.prior == one_run::Prior::rigid ? " (rigid prior)"
                                              : " and the shaft's bending (flexible prior)");
  text +=
      fmt::format("The errors of the sensors and the rotor file may leave up to {:.0f} % of the vibration.\n",
                  200 * findings.doubtful_share);
  if (job.runs.size() == 1) {
    text += fmt::format(
        "Each 1 % of error in the rotor's masses leaves {:.1f} %. A second run, with these weights on, "
        "measures it.\n",
        findings.amplification);
  }
  return text + "\n" + trusted_geometry_text(job);
}

void add_findings(const Job& job, const one_run::Findings& findings, Json& answer) {
  Json supports = Json::array();
  for (const auto& [sensor, stiffness] : findings.supports) {
    supports.push_back({{"sensor", job.sensors[sensor].name},
                        {"stiffness_n_m", stiffness.real()},
                        {"damping_n_s_m", stiffness.imag() / findings.speed.si}});
  }
  answer["one_run"] = {{"prior", name_of(findings.prior, one_run::prior_names)},
                       {"doubtful_share95", 2 * findings.doubtful_share},
                       {"mass_amplification", findings.amplification},
                       {"critical_rpm", findings.critical ? Json(rpm(*findings.critical)) : Json()},
                       {"supports", supports}};
  answer["geometry"] = model_based::geometry_in_words(job);
}

std::vector<Panel> findings_panels(const Job& /*job*/, const one_run::Findings& /*findings*/) { return {}; }

}  // namespace heavyspot
