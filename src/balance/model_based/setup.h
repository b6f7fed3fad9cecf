#pragma once

#include <vector>

#include "balance/job.h"
#include "rotor/pickup.h"

namespace heavyspot::model_based {

/// A plane as the model sees it.
struct ModelPlane {
  double position = 0;
  /// The model's unbalance (kg m, from +x at the key-phase edge) for 1 kg at the weights' zero.
  Phasor unbalance_per_kg;
};

/// A job's sensors and planes on its rotor.
struct Setup {
  const Rotor& rotor;
  std::vector<Pickup> pickups;  ///< One a sensor. Those of ignored sensors mean nothing.
  std::vector<ModelPlane> planes;
};

/// Throws BadInput unless the job states all that a model needs. Trial runs cancel errors of direction,
/// polarity and amplitude type; a model fits them perfectly and turns or scales the weight, so none is
/// guessed.
[[nodiscard]] Setup setup_of(const Job& job);

/// For a method that fits one model to every run. Throws BadInput if the runs are in several conditions, or a
/// reading lacks its speed or phase.
void require_one_machine(const Job& job);

}  // namespace heavyspot::model_based
