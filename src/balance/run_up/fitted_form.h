#pragma once

#include <memory>

#include "balance/run_up/fit.h"
#include "core/progress.h"

namespace heavyspot::run_up {

/// One form of the model, fitted to a job with `free_weights`. Its parts refer to each other, so it stays
/// where it is made.
struct FittedForm {
  FittedForm(const Job& job, const model_based::Setup& setup, Observations measured, Rotor start,
             const Progress& progress);
  FittedForm(const FittedForm&) = delete;
  FittedForm& operator=(const FittedForm&) = delete;

  void polish();
  [[nodiscard]] double score() const { return fit.score(best); }
  /// Whether it explains the runs so easily that no other account of them need be tried.
  [[nodiscard]] bool is_good() const;

  Observations observations;
  AdjustableRotor rotor;
  UnbalanceBasis basis;
  Fit fit;
  Candidate best;
};

/// The rotor as the job gives it.
[[nodiscard]] std::unique_ptr<FittedForm> fit_given_form(const Job& job, const Progress& progress);

/// That, or the rotor on pedestals if it does clearly better.
[[nodiscard]] std::unique_ptr<FittedForm> fit_best_form(const Job& job, const Progress& progress);

}  // namespace heavyspot::run_up
