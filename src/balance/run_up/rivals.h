#pragma once

#include "balance/run_up/fitted_form.h"

namespace heavyspot::run_up {

/// A model can bend far enough to hide a gross fault of the set-up. Throws CannotAnswer, naming the fault, if
/// the runs fit far better with a disc of another mass or with a sensor reversed.
void refuse_if_a_fault_fits(const Job& job, const FittedForm& form, const Progress& progress);

}  // namespace heavyspot::run_up
