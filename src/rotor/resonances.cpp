#include "rotor/resonances.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace heavyspot {
namespace {

using AmplitudeCurve = std::function<double(double speed)>;

/// Golden-section search.
double top_of_peak(const AmplitudeCurve& amplitude, double low, double high) {
  constexpr double inset = 2 - std::numbers::phi;
  double best = std::lerp(low, high, inset);
  double height = amplitude(best);
  while (std::abs(high - low) > 1e-6 * best) {
    const double trial = std::lerp(best, high, inset);
    const double trial_height = amplitude(trial);
    if (trial_height > height) {
      low = std::exchange(best, trial);
      height = trial_height;
    } else {
      high = std::exchange(low, trial);
    }
  }
  return best;
}

/// One station's scanned curve, and the means to look between its points.
struct ScannedCurve {
  const std::vector<double>& speeds;
  std::vector<double> heights;
  AmplitudeCurve amplitude;

  /// How far from the peak, going `way`, the curve falls to half power before it rises higher.
  [[nodiscard]] std::optional<double> half_width(double peak, double height, Index way) const {
    const double level = height / std::numbers::sqrt2;
    double inside = peak;
    Index k = std::ranges::upper_bound(speeds, peak) - speeds.begin() - (way < 0 ? 1 : 0);
    for (; k >= 0 && k < std::ssize(speeds) && heights[k] <= height * (1 + 1e-6); k += way) {
      if (heights[k] > level) {
        inside = speeds[k];
        continue;
      }
      double outside = speeds[k];
      for (int round = 0; round < 40 && std::abs(outside - inside) > 1e-3 * std::abs(inside - peak);
           ++round) {
        const double middle = (inside + outside) / 2;
        (amplitude(middle) > level ? inside : outside) = middle;
      }
      return std::abs((inside + outside) / 2 - peak);
    }
    return std::nullopt;
  }

  [[nodiscard]] Resonance peak_near(std::size_t k, double position) const {
    constexpr double undamped = 2e4;
    Resonance peak{position, top_of_peak(amplitude, speeds[k - 1], speeds[k + 1])};
    const double height = amplitude(peak.speed);
    const auto below = half_width(peak.speed, height, -1);
    const auto above = half_width(peak.speed, height, 1);
    const double width = (below.value_or(0) + above.value_or(0)) * (below && above ? 1 : 2);
    if (width > 0 && peak.speed / width > undamped) return peak;
    peak.amplitude = height;
    if (width > 0) peak.amplification = peak.speed / width;
    return peak;
  }
};

}  // namespace

std::vector<double> SpeedRange::evenly(std::size_t count) const {
  std::vector<double> speeds(count, least);
  for (std::size_t k = 1; k < count; ++k) speeds[k] = std::lerp(least, most, k / (count - 1.0));
  return speeds;
}

std::vector<Resonance> find_resonances(const RotorModel& model, SpeedRange range,
                                       const std::vector<PointUnbalance>& unbalances,
                                       const std::vector<double>& stations) {
  if (range.least == range.most) return {};
  // Steps grow with the speed, as the width of a peak does.
  std::vector<double> speeds = SpeedRange{std::sqrt(range.least), std::sqrt(range.most)}.evenly(300);
  for (double& speed : speeds) speed *= speed;
  const UnbalanceResponse scan = unbalance_response(model, speeds, unbalances, stations);
  const ComplexVector load = unbalance_load(model.mesh(), unbalances);
  SteadySolver solver(model);
  std::vector<Resonance> peaks;
  for (const StationResponse& station : scan.stations) {
    const Shape shape = model.mesh().deflection(station.position);
    ScannedCurve curve{speeds, std::vector<double>(speeds.size()), [&](double speed) {
                         return major_axis(motion_of(shape, solver.respond(speed, load)));
                       }};
    std::ranges::transform(station.orbits, curve.heights.begin(), major_axis);
    for (std::size_t k = 1; k + 1 < speeds.size(); ++k) {
      constexpr double rounding = 1e-15;  // m
      const double height = curve.heights[k];
      if (height > curve.heights[k - 1] && height >= curve.heights[k + 1] && height > rounding) {
        peaks.push_back(curve.peak_near(k, station.position));
      }
    }
  }
  return peaks;
}

Separation separation_margin(const Resonance& resonance, SpeedRange operating) {
  const bool is_above = resonance.speed > operating.most;
  Separation margin{is_above ? resonance.speed / operating.most - 1
                             : std::max(1 - resonance.speed / operating.least, 0.0)};
  const double amplification = resonance.amplitude ? resonance.amplification.value_or(0) : HUGE_VAL;
  if (amplification < 2.5) return margin;
  const double base = 0.17 * (1 - 1 / (amplification - 1.5));
  margin.required = is_above ? std::min(0.26, 0.10 + base) : std::min(0.16, base);
  return margin;
}

}  // namespace heavyspot
