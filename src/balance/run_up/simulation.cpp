#include "balance/run_up/simulation.h"

#include "rotor/eigenproblems.h"

namespace heavyspot::run_up {

Simulation::Simulation(const AdjustableRotor& rotor, const UnbalanceBasis& basis, Vector x,
                       const Timeline& timeline, std::vector<Trace> traces)
    : rotor_(&rotor),
      basis_(&basis),
      x_(std::move(x)),
      timeline_(&timeline),
      traces_(std::move(traces)),
      dynamics_(rotor.dynamics(x_, timeline)),
      envelope_(dynamics_, timeline) {}

Index Simulation::ringing_causes(const Timeline& timeline) {
  return timeline.steps.front().is_lead_in ? 3 : 0;
}

std::vector<Load> Simulation::causes() const {
  const Matrix& patterns = basis_->patterns;
  const ComplexMatrix history = unbalance_history(*timeline_);
  std::vector<Load> loads;
  for (const auto& pattern : patterns.colwise()) loads.push_back({pattern, history});
  // Only modes near the first speed can ring visibly, and any loads will do to set those few going.
  const Matrix mixes = arbitrary_columns(patterns.cols(), ringing_causes(*timeline_));
  for (Index c = 0; c < mixes.cols(); ++c) {
    Load& load = loads.emplace_back(Load{3 * patterns * mixes.col(c), history});
    if (c < 2) load.history.row(c).setZero();
    for (Index k = 0; k < history.cols(); ++k) {
      if (!timeline_->steps[k].is_lead_in) load.history.col(k).setZero();
    }
  }
  return loads;
}

Load Simulation::total(const ComplexVector& amounts) const {
  const std::vector<Load> loads = causes();
  const Index patterns = basis_->patterns.cols();
  const ComplexVector shape = basis_->patterns * amounts.head(patterns);
  Load sum{{}, ComplexMatrix(2 * shape.size(), timeline_->steps.size())};
  for (Index i = 0; i < shape.size(); ++i) sum.history.middleRows<2>(2 * i) = shape(i) * loads[0].history;
  const Index lead_in = std::ranges::count(timeline_->steps, true, &Step::is_lead_in);
  for (Index c = patterns; c < amounts.size(); ++c) {
    for (Index i = 0; i < shape.size(); ++i)
      sum.history.block(2 * i, 0, 2, lead_in) +=
          amounts(c) * loads[c].shape(i) * loads[c].history.leftCols(lead_in);
  }
  return sum;
}

std::vector<Readout> Simulation::readouts(double turned_by) const {
  const Parameters& parameters = rotor_->parameters();
  std::vector<Readout> all;
  for (const Trace& trace : traces_) {
    Pickup pickup = trace.pickup;
    pickup.direction += turned_by + parameters.value(x_, Kind::direction, trace.sensor);
    all.push_back(rotor_->readout(pickup));
    all.back().weights *= std::exp(parameters.value(x_, Kind::gain, trace.sensor));
  }
  return all;
}

ComplexMatrix Simulation::responses() const { return envelope_.read(causes(), readouts(0)); }

ComplexVector Simulation::rows(const ComplexVector& amounts) const {
  return envelope_.read(std::array{total(amounts)}, readouts(0));
}

ComplexMatrix Simulation::derivatives(const ComplexVector& amounts, Index count) const {
  const Parameters& parameters = rotor_->parameters();
  const Index of_rotor = std::min(count, parameters.count_before(Kind::gain));
  const std::vector<Readout> straight = readouts(0);
  std::vector<Readout> both_ways;
  if (count > of_rotor) {
    both_ways = readouts(pi / 2);
    both_ways.insert(both_ways.begin(), straight.begin(), straight.end());
  }
  EnvelopeMotion motion;
  const ComplexVector seen = envelope_.read(std::array{total(amounts)}, both_ways, &motion);

  const Index windows = std::ssize(timeline_->windows);
  ComplexMatrix columns = ComplexMatrix::Zero(windows * std::ssize(traces_), count);
  columns.leftCols(of_rotor) =
      envelope_.read(rotor_->derivative_loads(x_, count, dynamics_, *timeline_, motion), straight);
  for (Index p = of_rotor; p < count; ++p) {
    const auto [kind, sensor] = parameters.list()[p];
    for (Index t = 0; t < std::ssize(traces_); ++t) {
      if (traces_[t].sensor != sensor) continue;
      columns.col(p).segment(t * windows, windows) =
          seen.segment(t * windows + (kind == Kind::gain ? 0 : columns.rows()), windows);
    }
  }
  return columns;
}

}  // namespace heavyspot::run_up
