#include "balance/run_up/fitted_form.h"

#include <algorithm>

#include "balance/run_up/carried_weights.h"
#include "balance/run_up/search.h"
#include "balance/run_up/starting_rotors.h"

namespace heavyspot::run_up {
namespace {

// In units of τ. Wide windows and long steps make the search cheap, and its basins broad.
constexpr double search_width = 1.2;
constexpr double search_step = 0.35;
constexpr double fit_width = 0.8;
constexpr double fit_step = 0.13;
constexpr double fine_step = 0.04;
constexpr Patience last_descent{8, 0.2};
constexpr double good_score = 20;
constexpr double pedestals_must_gain = 3;

/// Then little but the priors sets the scale of the unbalance.
bool sees_only_housings(const Observations& observations) {
  return std::ranges::all_of(observations.passages, [](const Passage& passage) {
    return std::ranges::all_of(passage.traces,
                               [](const Trace& trace) { return trace.pickup.target == Target::housing; });
  });
}

}  // namespace

FittedForm::FittedForm(const Job& job, const model_based::Setup& setup, Observations measured, Rotor start,
                       const Progress& progress)
    : observations(std::move(measured)),
      rotor(std::move(start), observations.swept(), job.sensors.size(), job.calibration),
      basis(rotor, setup.planes),
      fit(rotor, basis, observations, fit_step, free_weights(job)) {
  const Observations smoothed(job, setup, search_width);
  const Fit rough(rotor, basis, smoothed, search_step, fit.carried);
  const Candidate found = search(rough, progress);
  best = fit.evaluate(found.x, found);
  polish();
}

void FittedForm::polish() {
  for (int round = 0; round < 2 && best.cost < HUGE_VAL; ++round) {
    best.free_shape = {};
    fit.correct_steps(best, fine_step);
    fit.rescale(best);
    if (sees_only_housings(observations)) fit.free_scale(best);
    fit.refine(best, best.x.size(), last_descent);
  }
}

bool FittedForm::is_good() const { return score() <= good_score; }

std::unique_ptr<FittedForm> fit_given_form(const Job& job, const Progress& progress) {
  const model_based::Setup setup = model_based::setup_of(job);
  Observations observations(job, setup, fit_width);
  Rotor start = with_guesses(setup.rotor, observations.swept().most);
  return std::make_unique<FittedForm>(job, setup, std::move(observations), std::move(start), progress);
}

std::unique_ptr<FittedForm> fit_best_form(const Job& job, const Progress& progress) {
  auto form = fit_given_form(job, progress);
  if (form->is_good()) return form;
  const model_based::Setup setup = model_based::setup_of(job);
  const auto raised = with_pedestals(form->rotor.start(), setup.pickups);
  if (!raised) return form;
  auto other = std::make_unique<FittedForm>(job, setup, form->observations, *raised, progress);
  return std::move(other->score() < form->score() - pedestals_must_gain ? other : form);
}

}  // namespace heavyspot::run_up
