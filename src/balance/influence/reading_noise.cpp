#include "balance/influence/reading_noise.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot::influence {
namespace {

/// Half the mean square difference between runs that carried the same weights.
double variance_of_repeats(const std::vector<Observation>& observations) {
  double sum = 0;
  int pairs = 0;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (!carry_same_weights(*observations[i].run, *observations[j].run)) continue;
      sum += std::norm(observations[i].reading->value - observations[j].reading->value) / 4;
      ++pairs;
    }
  }
  return pairs > 0 ? sum / pairs : 0;
}

}  // namespace

ReadingNoise reading_noise(const RowData& data, const Repeatability& repeatability) {
  double largest = 1e-30;  // A sensor that reads nothing still gets a variance to divide by.
  for (const auto& [run, reading] : data.observations) largest = std::max(largest, std::abs(reading->value));
  const double between_repeats = variance_of_repeats(data.observations);

  const auto count = static_cast<Index>(data.observations.size());
  ReadingNoise noise{Vector(count), Vector(count)};
  for (Index k = 0; k < count; ++k) {
    const Reading& reading = *data.observations[k].reading;
    const double share = reading.scatter ? repeatability.recorded : repeatability.typed;
    // Unbalance force goes as Ω², so a speed off by δ moves the reading by 2δ, spread over two parts.
    const double off_speed = reading.speed ? reading.speed->si / data.row.speed->si - 1 : 0;
    noise.measured(k) = std::max(square(reading.scatter.value_or(0)), between_repeats);
    // However small a reading, it has a quarter of the error of the row's largest.
    noise.total(k) = noise.measured(k) + (square(share) + 2 * square(off_speed)) * std::norm(reading.value) +
                     square(share / 4 * largest);
  }
  return noise;
}

}  // namespace heavyspot::influence
