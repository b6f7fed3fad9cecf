#include "balance/one_run/fit.h"

#include <algorithm>

#include "balance/known_unbalance.h"
#include "balance/one_run/free_rotor.h"
#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot::one_run {
namespace {

constexpr int most_steps = 12;
constexpr double settled = 1e-3;
/// A fit to wrong readings may ask for anything: no logarithm goes beyond this.
constexpr double widest_doubt = 1.5;
constexpr double housing_error = 0.2;
constexpr double likely_drag = 0.015;
/// Of a probe for which the job gives no slow-roll vector.
constexpr double unknown_runout = 1e-6;

Vector likely_doubts(const FitInput& input) {
  const double mass = input.job.calibration.mass;
  Vector sizes = Vector::Constant(first_disc + std::ssize(input.setup.rotor.discs), mass / 2);
  sizes.head<first_disc>() << mass, input.bending_error, housing_error, likely_drag;
  return sizes;
}

}  // namespace

/// Where the real unknowns lie. The unbalance's patterns come first.
struct Fit::Columns {
  explicit Columns(const Fit& fit)
      : doubts(2 * fit.sites_.patterns.cols()),
        sensors(doubts + fit.doubts_.size()),
        runouts(sensors + 2 * fit.sensor_errors_.size()),
        phase(runouts + 2 * fit.sensor_errors_.size()),
        per_run(2 * fit.states_.front().forces.size()) {}

  [[nodiscard]] Index forces(std::size_t run) const { return phase + 1 + per_run * run; }

  Index doubts;
  Index sensors;
  Index runouts;
  Index phase;
  Index per_run;
};

Fit::Fit(FitInput input)
    : input_(std::move(input)),
      sites_(sites_of(input_.setup, input_.runs.front(), input_.prior)),
      likely_doubts_(likely_doubts(input_)),
      unbalance_(ComplexVector::Zero(sites_.patterns.rows())),
      doubts_(Vector::Zero(likely_doubts_.size())),
      sensor_errors_(ComplexVector::Zero(std::ssize(input_.job.sensors))) {
  const SteadyRun& first = input_.runs.front();
  size_ = first.force / square(first.speed) + mass_properties(input_.setup.rotor).mass * first.motion;
  for (const SteadyRun& run : input_.runs) {
    const Vector sizes = FreeRotor::likely_forces(input_.setup, run);
    states_.push_back({sizes, ComplexVector::Zero(sizes.size())});
  }
  for (int steps = 1; step() > settled && steps < most_steps; ++steps) size_ = typical_unbalance();
}

ComplexVector Fit::loads(std::size_t run) const {
  ComplexVector all(unbalance_.size() + states_[run].forces.size());
  all << unbalance_, states_[run].forces;
  all.head(input_.runs[run].weights.size()) += input_.runs[run].weights;
  return all;
}

// From the force and moment alone, which no wrong sensor can inflate by asking for a kink in the shaft.
double Fit::typical_unbalance() const {
  const MassProperties rotor = mass_properties(input_.setup.rotor);
  const double reach =
      std::max(std::sqrt(rotor.diametral_inertia / rotor.mass), input_.setup.rotor.length() / 6);
  const ComplexVector ends =
      lever_rule({rotor.centre - reach, rotor.centre + reach}, sites()).lazyProduct(unbalance_);
  const SteadyRun& first = input_.runs.front();
  return std::max(ends.norm() / 2, 0.1 * first.force / square(first.speed));
}

// readings × correction = outputs(doubts) × loads + runout + noise, to first order in the doubts and
// corrections.
void Fit::linearise(std::size_t r, const Columns& at, Eigen::Ref<Matrix> effects, Eigen::Ref<Vector> data) {
  const SteadyRun& run = input_.runs[r];
  const CalibrationErrors& errors = input_.job.calibration;
  const FreeRotor rotor(input_.setup, run, sites(), doubts_);
  RunState& state = states_[r];
  state.outputs = rotor.outputs();
  state.by_doubts = rotor.by_doubts(loads(r));
  for (std::size_t k = 0; k < run.sensors.size(); ++k) {
    const std::size_t s = run.sensors[k];
    const auto by_loads = state.outputs.row(s);
    const Phasor value = run.values(s) * correction(s);
    const Eigen::Matrix2d by_error = in_real_parts(ComplexMatrix{{value}});
    auto rows = effects.middleRows<2>(2 * k);
    rows.leftCols(at.doubts) =
        in_real_parts(size_ * by_loads.head(unbalance_.size()).lazyProduct(sites_.patterns));
    rows.middleCols(at.doubts, doubts_.size()) =
        split_rows(state.by_doubts.row(s)) * likely_doubts_.asDiagonal();
    rows.col(at.sensors + 2 * s) = errors.gain * by_error.col(0);
    rows.col(at.sensors + 2 * s + 1) = errors.sensor_angle * by_error.col(1);
    rows.col(at.phase) = errors.phase * by_error.col(1);
    if (input_.setup.pickups[s].reads == Dimension::length && input_.job.sensors[s].runout == 0.0) {
      rows.middleCols<2>(at.runouts + 2 * s).diagonal().fill(unknown_runout);
    }
    rows.middleCols(at.forces(r), at.per_run) =
        in_real_parts(by_loads.tail(state.forces.size()) * state.likely_forces.asDiagonal());
    const Phasor known = value * (1.0 + sensor_errors_(s)) +
                         state.by_doubts.row(s).transpose().cwiseProduct(doubts_).sum() -
                         by_loads.head(run.weights.size()).transpose().cwiseProduct(run.weights).sum();
    data.segment<2>(2 * k) = Eigen::Vector2d(known.real(), known.imag()) / run.noise(s);
    rows /= run.noise(s);
  }
}

double Fit::step() {
  const Columns at(*this);
  Index rows = 0;
  for (const SteadyRun& run : input_.runs) rows += 2 * std::ssize(run.sensors);
  Matrix effects = Matrix::Zero(rows, at.forces(states_.size()));
  Vector data(rows);
  for (std::size_t r = 0, row = 0; r < states_.size(); row += 2 * input_.runs[r++].sensors.size()) {
    const std::size_t count = 2 * input_.runs[r].sensors.size();
    linearise(r, at, effects.middleRows(row, count), data.segment(row, count));
  }
  last_step_ = LinearGaussian(std::move(effects));
  cost_ = last_step_.cost(data);
  const Vector x = last_step_.solve(data);

  const ComplexVector unbalance = size_ * sites_.patterns.lazyProduct(paired(x.head(at.doubts)));
  Vector doubts = x.segment(at.doubts, doubts_.size())
                      .cwiseProduct(likely_doubts_)
                      .cwiseMax(-widest_doubt)
                      .cwiseMin(widest_doubt);
  doubts(drag) = std::max(doubts(drag), 0.0);  // The model takes no negative damping.
  const double moved = (unbalance - unbalance_).norm() / size_ + (doubts - doubts_).norm();
  const bool is_first = unbalance_.isZero(0);
  unbalance_ = unbalance;
  doubts_ = doubts;
  const CalibrationErrors& errors = input_.job.calibration;
  for (Index s = 0; s < sensor_errors_.size() && !is_first; ++s) {
    sensor_errors_(s) = {std::clamp(errors.gain * x(at.sensors + 2 * s), -widest_doubt, widest_doubt),
                         errors.sensor_angle * x(at.sensors + 2 * s + 1) + errors.phase * x(at.phase)};
  }
  for (std::size_t r = 0; r < states_.size(); ++r) {
    states_[r].forces = paired(x.segment(at.forces(r), at.per_run)).cwiseProduct(states_[r].likely_forces);
  }
  return is_first ? HUGE_VAL : moved;
}

double Fit::freedom() const {
  double count = -std::min<double>(2, input_.setup.planes.size());
  for (const SteadyRun& run : input_.runs) {
    count += std::ranges::count_if(run.sensors,
                                   [&](std::size_t s) { return !reads_force(input_.setup.pickups[s]); });
  }
  return 2 * count;
}

Fit::Bending Fit::measured_bending() const {
  const Columns at(*this);
  const Matrix pick = Vector::Unit(at.forces(states_.size()), at.doubts + bending).transpose();
  const double learnt = 1 - last_step_.covariance(pick)(0, 0);
  if (learnt < 1e-6) return {};
  return {doubts_(bending) / learnt, likely_doubts_(bending) * std::sqrt(1 / learnt - 1),
          doubts_(bending) / likely_doubts_(bending) / std::sqrt(learnt)};
}

ComplexMatrix Fit::errors_of(const ComplexMatrix& map) const {
  const Columns at(*this);
  Matrix by_unknowns = Matrix::Zero(2 * map.rows(), at.forces(states_.size()));
  by_unknowns.leftCols(at.doubts) = in_real_parts(size_ * map.lazyProduct(sites_.patterns));
  return independent_errors(last_step_.covariance(by_unknowns));
}

ComplexVector Fit::by_doubt(std::size_t run, Index doubt) const {
  return states_[run].by_doubts.col(doubt).head(sensor_errors_.size());
}

ComplexMatrix Fit::loads_by_readings(std::size_t r) const {
  const SteadyRun& run = input_.runs[r];
  const RunState& state = states_[r];
  const Index sensors = sensor_errors_.size();
  Matrix patterns = Matrix::Zero(state.outputs.cols(), state.outputs.cols());
  patterns.topLeftCorner(unbalance_.size(), unbalance_.size()) = size_ * sites_.patterns;
  patterns.diagonal().tail(state.forces.size()) = state.likely_forces;
  Vector per_noise = Vector::Zero(sensors);
  for (const std::size_t s : run.sensors) per_noise(s) = 1 / run.noise(s);
  const LinearGaussian alone(
      in_real_parts(per_noise.asDiagonal() * state.outputs.topRows(sensors).lazyProduct(patterns).eval()));
  ComplexMatrix map(patterns.rows(), sensors);
  for (Index s = 0; s < sensors; ++s) {
    map.col(s) = per_noise(s) * correction(s) *
                 patterns.lazyProduct(paired(alone.solve(Vector::Unit(2 * sensors, 2 * s))));
  }
  return map;
}

}  // namespace heavyspot::one_run
