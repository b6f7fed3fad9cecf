#include "signal/tracking/steady_vector.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot {
namespace {

constexpr std::size_t batches_wanted = 8;

Phasor mean_first(const Track& track, std::span<const std::size_t> turns, std::size_t channel) {
  Phasor sum;
  for (const std::size_t i : turns) sum += Phasor(track.turns[i].channels[channel].first);
  return sum / static_cast<double>(turns.size());
}

}  // namespace

double MeanVector::first_share() const {
  return rms > 0 ? std::min(std::abs(first) / std::numbers::sqrt2 / rms, 1.0) : 0;
}

MeanVector mean_vector(const Track& track, std::span<const std::size_t> turns, std::size_t channel) {
  MeanVector result{.first = mean_first(track, turns, channel)};
  const auto count = static_cast<double>(turns.size());
  for (const std::size_t i : turns) result.mean += track.turns[i].channels[channel].mean;
  result.mean /= count;
  double variance = 0;
  for (const std::size_t i : turns) {
    const TurnSample& sample = track.turns[i].channels[channel];
    result.second += Phasor(sample.second) / count;
    result.clipped_share += sample.is_clipped ? 1 / count : 0;
    variance += (sample.variance + square(sample.mean - result.mean)) / count;
  }
  result.rms = std::sqrt(variance);

  // Neighbouring turns are not independent, so the scatter is that of the means of batches.
  const std::size_t batches = std::min(batches_wanted, turns.size() / 2);
  if (batches < 2) return result;
  double squares = 0;
  double phase_squares = 0;
  for (std::size_t b = 0; b < batches; ++b) {
    const std::size_t begin = b * turns.size() / batches;
    const Phasor batch =
        mean_first(track, turns.subspan(begin, (b + 1) * turns.size() / batches - begin), channel);
    squares += std::norm(batch - result.first);
    phase_squares += square(std::arg(batch * std::conj(result.first)));
  }
  result.scatter = std::sqrt(squares / (2 * batches * (batches - 1)));
  result.phase_wander = std::sqrt(phase_squares / (batches - 1));
  return result;
}

std::optional<Phasor> change_with_speed(const Track& track, Speed speed, std::size_t channel) {
  constexpr std::size_t turns_a_point = 6;
  std::vector<std::pair<double, Phasor>> points;
  double mean_speed = 0;
  Phasor mean_value;
  for (std::size_t first = 0; first + turns_a_point <= track.turns.size(); first += turns_a_point) {
    std::pair<double, Phasor> point;
    for (const Turn& turn : std::span(track.turns).subspan(first, turns_a_point)) {
      point.first += turn.speed.si / turns_a_point;
      point.second += Phasor(turn.channels[channel].first) / double{turns_a_point};
    }
    if (std::abs(point.first / speed.si - 1) > 0.04) continue;
    points.push_back(point);
    mean_speed += point.first;
    mean_value += point.second;
  }
  const auto count = static_cast<double>(points.size());
  if (count < 5) return std::nullopt;

  double spread = 0;
  double total = 0;
  Phasor moment;
  for (const auto& [at, value] : points) {
    spread += square(at - mean_speed / count);
    total += std::norm(value - mean_value / count);
    moment += (at - mean_speed / count) * (value - mean_value / count);
  }
  // A speed that barely moved says nothing: any drift would be put down to it.
  if (std::sqrt(spread / count) < 5e-4 * speed.si) return std::nullopt;
  const double explained = std::norm(moment) / spread;
  if (explained < 16 * (total - explained) / (count - 2)) return std::nullopt;  // Four standard errors
  return moment / spread;
}

}  // namespace heavyspot
