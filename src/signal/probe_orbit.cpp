#include "signal/probe_orbit.h"

#include <cmath>
#include <numeric>

namespace heavyspot {
namespace {

double mean_sample(std::span<const float> samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / samples.size();
}

}  // namespace

bool ProbePair::spans_the_plane() const {
  return std::abs(std::sin(second - first)) >= std::sin(radians(20));
}

// A sensor at angle g reads x cos g + y sin g.
Phasor ProbePair::place(double a, double b) const {
  return Phasor(0, 1) * (b * std::polar(1.0, first) - a * std::polar(1.0, second)) / std::sin(second - first);
}

std::vector<Phasor> orbit_path(const ProbePair& pair, std::span<const float> first,
                               std::span<const float> second, std::size_t most_points) {
  const Phasor centre = pair.place(mean_sample(first), mean_sample(second));
  const std::size_t group = (first.size() - 1) / most_points + 1;
  std::vector<Phasor> path;
  for (std::size_t i = 0; i + group <= first.size(); i += group)
    path.push_back(pair.place(mean_sample(first.subspan(i, group)), mean_sample(second.subspan(i, group))) -
                   centre);
  return path;
}

std::vector<Phasor> first_order_orbit(const ProbePair& pair, Phasor first, Phasor second,
                                      std::size_t points) {
  std::vector<Phasor> path(points);
  for (std::size_t k = 0; k < points; ++k) {
    const Phasor turned = std::polar(1.0, two_pi * k / points);
    path[k] = pair.place((first * turned).real(), (second * turned).real());
  }
  return path;
}

}  // namespace heavyspot
