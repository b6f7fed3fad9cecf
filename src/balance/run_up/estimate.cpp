#include "balance/run_up/estimate.h"

#include "balance/run_up/carried_weights.h"
#include "balance/run_up/describe_fit.h"
#include "balance/run_up/search.h"
#include "balance/run_up/starting_rotors.h"
#include "balance/run_up/steady_rows.h"
#include "balance/run_up/trust.h"

namespace heavyspot::run_up {
namespace {

// In units of τ. Wide windows and long steps make the search cheap, and its basins broad.
constexpr double search_width = 1.2;
constexpr double search_step = 0.35;
constexpr double fit_width = 0.8;
constexpr double fit_step = 0.13;
constexpr double fine_step = 0.04;
constexpr Patience last_descent{8, 0.2};
/// A fit that scores below this needs no pedestals.
constexpr double good_score = 20;
constexpr double pedestals_must_gain = 3;

/// One form of the model, fitted. Its parts refer to each other, so it stays where it is made.
struct FittedForm {
  FittedForm(const Job& job, const model_based::Setup& setup, Rotor start, const Observations& smoothed,
             const Observations& observations, const Progress& progress)
      : rotor(std::move(start), smoothed.swept(), job.sensors.size(), job.calibration),
        basis(rotor, setup.planes),
        fit(rotor, basis, observations, fit_step, free_weights(job)) {
    const Fit rough(rotor, basis, smoothed, search_step, fit.carried);
    const Candidate found = search(rough, progress);
    best = fit.evaluate(found.x, found);
    polish();
  }

  void polish() {
    for (int round = 0; round < 2 && best.cost < HUGE_VAL; ++round) {
      fit.correct_steps(best, fine_step);
      fit.rescale(best);
      fit.refine(best, best.x.size(), last_descent);
    }
  }
  [[nodiscard]] double score() const { return fit.score(best); }

  AdjustableRotor rotor;
  UnbalanceBasis basis;
  Fit fit;
  Candidate best;
};

}  // namespace

Estimate estimate(const Job& job, const Progress& progress) {
  const model_based::Setup setup = model_based::setup_of(job);
  model_based::require_one_machine(job);
  const Observations smoothed(job, setup, search_width);
  const Observations observations(job, setup, fit_width);
  const auto fit_form = [&](const Rotor& start) {
    return std::make_unique<FittedForm>(job, setup, start, smoothed, observations, progress);
  };
  const Rotor start = with_guesses(setup.rotor, smoothed.swept().most);
  auto form = fit_form(start);
  if (const auto raised = with_pedestals(start, setup.pickups); raised && form->score() > good_score) {
    auto other = fit_form(*raised);
    if (other->score() < form->score() - pedestals_must_gain) form = std::move(other);
  }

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
