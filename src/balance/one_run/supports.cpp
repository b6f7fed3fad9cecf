#include "balance/one_run/supports.h"

#include <algorithm>

#include "balance/one_run/free_rotor.h"
#include "core/statistics.h"

namespace heavyspot::one_run {
namespace {

/// A force under this share of the typical one is too small to measure a support by.
constexpr double telling_force = 0.1;
/// Noise can make a support seem to give energy, which would put a false peak in the influence.
constexpr double least_loss_factor = 0.02;

/// Each sensor's stiffness acts along its own direction; a lone one's acts in all.
Coefficients coefficients_under(const FitInput& input, const std::vector<Findings::Support>& supports,
                                double bearing) {
  const Rotor& rotor = input.setup.rotor;
  Eigen::Matrix2cd sum = Eigen::Matrix2cd::Zero();
  Eigen::Matrix2d covered = Eigen::Matrix2d::Zero();
  for (const auto& [sensor, measured] : supports) {
    const Pickup& pickup = input.setup.pickups[sensor];
    if (supports_under(rotor, pickup.position) != supports_under(rotor, bearing)) continue;
    const Eigen::Vector2d along(std::cos(pickup.direction), std::sin(pickup.direction));
    const Eigen::Matrix2d share = along * along.transpose();
    sum += Phasor(measured.real(), std::max(measured.imag(), least_loss_factor * std::abs(measured))) * share;
    covered += share;
  }
  const Eigen::Matrix2cd all = sum + sum.trace() / covered.trace() * (Eigen::Matrix2d::Identity() - covered);
  return {all.real(), all.imag() / input.runs.front().speed};
}

}  // namespace

std::vector<Findings::Support> measure_supports(const Fit& fit, std::size_t run) {
  const FitInput& input = fit.input();
  const Index sensors = std::ssize(input.setup.pickups);
  const ComplexVector outputs = fit.outputs(run).lazyProduct(fit.loads(run));
  const auto work = [&](std::size_t s) { return -outputs(sensors + s) * std::conj(outputs(s)); };
  std::vector<Findings::Support> supports;
  Phasor pooled = 0;
  for (const std::size_t s : input.runs[run].sensors) {
    if (!reads_force(input.setup.pickups[s])) continue;
    supports.push_back({s});
    pooled += work(s);
  }
  const double borrowed = square(telling_force);
  for (auto& [s, stiffness] : supports) {
    stiffness = (std::norm(outputs(s)) + borrowed * square(input.runs[run].force)) /
                (work(s) + borrowed * pooled / (1.0 * supports.size()));
  }
  return supports;
}

ComplexMatrix influence_of_sites(const Fit& fit) {
  const FitInput& input = fit.input();
  const SteadyRun& run = input.runs.front();
  const std::vector<Findings::Support> supports = measure_supports(fit, 0);
  Rotor rotor = doubted_rotor(input.setup, run, fit.doubts());
  for (const double bearing : bearing_positions(rotor))
    set_under(rotor, bearing, coefficients_under(input, supports, bearing));
  return influence_coefficients(RotorModel(std::move(rotor), mesh_for(input.setup, run)), run.speed,
                                input.setup.pickups, fit.sites());
}

}  // namespace heavyspot::one_run
