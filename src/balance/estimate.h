#pragma once

#include <variant>

#include "balance/amplitude_only/findings.h"
#include "balance/history/findings.h"
#include "balance/job.h"
#include "balance/modal/findings.h"
#include "balance/run_up/findings.h"
#include "balance/tcbm/findings.h"
#include "balance/udl/findings.h"
#include "core/progress.h"

namespace heavyspot {

/// What a method learnt besides the Sensitivity. A method with something to show adds its own type here, and
/// its text, JSON and panels in report/findings.h.
using Findings = std::variant<std::monostate, amplitude_only::Findings, run_up::Findings, tcbm::Findings,
                              modal::Findings, one_run::Findings, udl::Findings, history::Findings>;

struct Estimate {
  Sensitivity machine;
  Findings findings;
};

/// Runs the job's method.
[[nodiscard]] Estimate estimate_machine(const Job& job, const Progress& progress = {});

/// Whether the method measures the effect of weights by trying some.
[[nodiscard]] bool learns_from_trials(Method method);

}  // namespace heavyspot
