#include "balance/run_up/estimate.h"

#include "balance/run_up/carried_weights.h"
#include "balance/run_up/describe_fit.h"
#include "balance/run_up/rivals.h"
#include "balance/run_up/steady_rows.h"
#include "balance/run_up/trust.h"

namespace heavyspot::run_up {

Estimate estimate(const Job& job, const Progress& progress) {
  const model_based::Setup setup = model_based::setup_of(job);
  model_based::require_one_machine(job);
  const auto form = fit_best_form(job, progress);
  refuse_if_a_fault_fits(job, *form, progress);

  Fit& fit = form->fit;
  Candidate& best = form->best;
  Warnings warnings = check_sensors(job, setup);
  if (weights_differ(job)) {
    static_cast<void>(check_fit(job, fit, best));  // A slip can be named only on a model that fits.
    append(warnings, tie_weights(job, fit, best));
    form->polish();
  }
  append(warnings, check_fit(job, fit, best));

  const Matrix covariance = fit.covariance(best);
  Findings findings = describe_fit(job, fit, best, covariance);
  Sensitivity machine = steady_rows(job, fit, best, covariance, findings.criticals);
  append(warnings, check_certainty(job, machine, findings));
  machine.warnings = std::move(warnings);
  return {std::move(machine), std::move(findings)};
}

}  // namespace heavyspot::run_up
