#pragma once

#include <string>
#include <variant>
#include <vector>

#include "balance/estimate.h"
#include "formats/json.h"
#include "report/figure.h"

namespace heavyspot {

// Each kind of Findings has these three: a paragraph that follows the instruction, keys for the answer's
// JSON, and panels that lead its figure.

[[nodiscard]] inline std::string findings_text(const Job& /*job*/, std::monostate /*none*/) { return ""; }
inline void add_findings(const Job& /*job*/, std::monostate /*none*/, Json& /*answer*/) {}
[[nodiscard]] inline std::vector<Panel> findings_panels(const Job& /*job*/, std::monostate /*none*/) {
  return {};
}

[[nodiscard]] std::string findings_text(const Job& job, const amplitude_only::Findings& findings);
void add_findings(const Job& job, const amplitude_only::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const amplitude_only::Findings& findings);

[[nodiscard]] std::string findings_text(const Job& job, const run_up::Findings& findings);
void add_findings(const Job& job, const run_up::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const run_up::Findings& findings);

[[nodiscard]] std::string findings_text(const Job& job, const tcbm::Findings& findings);
void add_findings(const Job& job, const tcbm::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const tcbm::Findings& findings);

[[nodiscard]] std::string findings_text(const Job& job, const modal::Findings& findings);
void add_findings(const Job& job, const modal::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const modal::Findings& findings);

/// Adds what a sensor measured in each run, and the fit to it, to the panel of its predicted amplitude.
void draw_fitted_curves(const Job& job, const run_up::Findings& findings, std::size_t sensor, Panel& panel);

[[nodiscard]] std::string findings_text(const Job& job, const one_run::Findings& findings);
void add_findings(const Job& job, const one_run::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const one_run::Findings& findings);

[[nodiscard]] std::string findings_text(const Job& job, const udl::Findings& findings);
void add_findings(const Job& job, const udl::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const udl::Findings& findings);

[[nodiscard]] std::string findings_text(const Job& job, const history::Findings& findings);
void add_findings(const Job& job, const history::Findings& findings, Json& answer);
[[nodiscard]] std::vector<Panel> findings_panels(const Job& job, const history::Findings& findings);

}  // namespace heavyspot
