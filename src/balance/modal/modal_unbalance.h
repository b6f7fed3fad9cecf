#pragma once

#include <optional>

#include "balance/job.h"

namespace heavyspot::modal {

struct ModalUnbalance {
  Phasor amount;     ///< kg m
  double error = 0;  ///< The standard deviation of each of its parts
};

/// From the steady runs between two speeds, at the one where weights moved the readings most. `effects` is
/// the mode's unbalance for 1 kg in each plane. None if no trial there moved the mode clearly.
[[nodiscard]] std::optional<ModalUnbalance> from_trials(const Job& job, const Vector& effects, double least,
                                                        double most);

}  // namespace heavyspot::modal
