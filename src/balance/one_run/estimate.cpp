#include "balance/one_run/estimate.h"

#include "balance/one_run/identify.h"

namespace heavyspot::one_run {

Estimate estimate(const Job& job) {
  Identified found = identify(job);
  Sensitivity machine = sensitivity_of(job, found.known);
  machine.warnings = std::move(found.warnings);
  return {std::move(machine), std::move(found.findings)};
}

}  // namespace heavyspot::one_run
