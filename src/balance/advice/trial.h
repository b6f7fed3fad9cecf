#pragma once

#include <optional>

#include "balance/job.h"

namespace heavyspot {

/// A trial weight whose centrifugal force is 7 % of the rotor's weight.
[[nodiscard]] double safe_trial_mass(Mass rotor, Length radius, Speed speed);

struct TrialAdvice {
  enum class MassFrom { rotor_weight, other_plane, earlier_trial };
  enum class AngleFrom { nothing, high_spot, other_plane, earlier_trial, widest_gap };

  std::size_t plane = 0;
  Piece piece;  ///< In a hole and of a stock size, where the plane has them
  MassFrom mass_from = MassFrom::rotor_weight;
  AngleFrom angle_from = AngleFrom::nothing;
  std::optional<double> share_of_rotor_weight;  ///< Its centrifugal force
};

/// The trial to take next: in the first plane that lacks one, else in the plane whose trial did least. None
/// if every plane's trials are enough, or the method takes none.
[[nodiscard]] std::optional<TrialAdvice> advise_trial(const Job& job);

}  // namespace heavyspot
