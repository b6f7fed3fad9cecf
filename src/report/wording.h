#pragma once

#include <string>

#include "balance/job.h"

namespace heavyspot {

/// "1.98 g"
[[nodiscard]] std::string mass_words(double mass, const Conventions& terms);
/// "1.98 g at 236°"
[[nodiscard]] std::string weight_words(Phasor weight, const Conventions& terms);
/// "at 236°", or "in hole 14 at 292.5°"
[[nodiscard]] std::string place_words(const Piece& piece, const Conventions& terms);
/// "against rotation from the mark"
[[nodiscard]] std::string sense_words(const Conventions& terms);
/// "40.0 mm", or in inches for a job in ounces or pounds.
[[nodiscard]] std::string length_words(Length length, const Conventions& terms);
/// "mm/s rms"; an unbalance has no detector.
[[nodiscard]] std::string unit_words(const Scale& scale);
/// "3.40 mm/s rms". Rounding error beside `reference` is shown as 0.
[[nodiscard]] std::string amount_words(double size, const Scale& scale, double reference = 0);
/// A piece's angle as the job counts it.
[[nodiscard]] double angle_deg_of(const Piece& piece, const Conventions& terms);
/// A row's value in the job's terms. An unbalance lies at a weight angle, and a vibration at a phase.
[[nodiscard]] Polar polar_of(Phasor value, const Row& row, const Conventions& terms);

}  // namespace heavyspot
