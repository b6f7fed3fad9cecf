#include "balance/run_up/observations.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "core/statistics.h"

namespace heavyspot::run_up {

struct Observations::Measured {
  std::size_t sensor = 0;
  Phasor value;
  double variance = 0;  ///< Of the real and imaginary parts together; infinite if the row is of no use
  double speed = 0;
  int derivative = 0;  ///< Of displacement
  bool sees_runout = false;
  bool is_steady = false;
};

namespace {

/// No model follows a record exactly. It is allowed these shares of the row, of the sensor's largest row, and
/// of the largest of any sensor of its kind.
constexpr double share_of_row = 0.002;
constexpr double share_of_sensor = 5e-4;
constexpr double share_of_kind = 1e-4;
/// Neighbouring windows overlap, and so share their noise.
constexpr double overlap = 2.4;
constexpr double typed_scatter = 0.01;
constexpr std::size_t least_turns = 12;

int derivative_of(Dimension reads) { return derivatives_between(Dimension::length, reads).value(); }

bool sees_runout(const Pickup& pickup, const Rotor& rotor) {
  return pickup.target != Target::housing || bearings_at(rotor, pickup.position).empty();
}

Phasor known_runout(const Sensor& sensor, Dimension reads, double speed) {
  return reads == sensor.scale.unit.dimension
             ? sensor.runout
             : sensor.runout * std::pow(Phasor(0, speed),
                                        derivative_of(reads) - derivative_of(sensor.scale.unit.dimension));
}

bool moves(const Track& track, std::size_t channel) {
  return std::ranges::any_of(track.turns,
                             [&](const Turn& turn) { return turn.channels[channel].variance > 0; });
}

}  // namespace

bool is_fitted(const Sensor& sensor) {
  return sensor.importance > 0 && sensor.scale.unit.dimension != Dimension::force;
}

Timeline Passage::timeline(double step) const {
  return pace ? sweep_timeline(*pace, windows, step) : steady_timeline(speeds);
}

Observations::Observations(const Job& job, const model_based::Setup& setup, double width) {
  std::vector<Measured> rows;
  const auto add_trace = [&](Passage& passage, std::size_t sensor, Dimension reads) {
    Pickup pickup = setup.pickups[sensor];
    pickup.reads = reads;
    passage.traces.push_back({sensor, pickup, std::ssize(rows)});
    for (const double speed : passage.speeds) {
      rows.push_back({sensor, -known_runout(job.sensors[sensor], reads, speed), 0, speed,
                      derivative_of(reads), sees_runout(pickup, setup.rotor), !passage.pace});
    }
    ++traces;
    return std::span(rows).last(passage.speeds.size());
  };
  const auto add_recording = [&](std::size_t run, const RunRecording& recording) {
    const Track& track = *recording.track;
    if (!recording.is_sweep || track.turns.size() < least_turns) return;
    Passage passage{.run = run, .pace = Pace(speed_curve(track))};
    const std::vector<SweepPoint>& turns = passage.pace->turns();
    passage.windows = passage.pace->windows(width);
    for (const Window& window : passage.windows)
      passage.speeds.push_back(window.mean([&](Index k) { return turns[k].speed; }));
    for (std::size_t c = 0; c < recording.inputs.size() && !passage.windows.empty(); ++c) {
      const RunRecording::Input& input = recording.inputs[c];
      if (!is_fitted(job.sensors[input.sensor]) || !moves(track, c)) continue;
      const Dimension reads = input.calibration.unit.dimension;
      const double density = noise_density(track, c);
      std::vector<Phasor> factors;
      factors.reserve(turns.size());
      for (const SweepPoint& turn : turns)
        factors.push_back(calibration_factor(input.calibration, reads, {turn.speed}));
      auto row = add_trace(passage, input.sensor, reads).begin();
      for (const auto& [first, shares] : passage.windows) {
        for (std::size_t k = first; k < first + shares.size(); ++k) {
          const TurnSample& sample = track.turns[k].channels[c];
          const Phasor part = Phasor(shares[k - first]) * factors[k];
          row->value += part * Phasor(sample.first);
          row->variance += 4.0 / 3 * std::norm(part) * density * turns[k].speed;
          if (sample.is_clipped) row->variance = HUGE_VAL;
        }
        ++row;
      }
    }
    if (!passage.traces.empty()) passages.push_back(std::move(passage));
  };
  const auto add_reading = [&](std::size_t run, std::size_t sensor, const Reading& reading) {
    const std::vector<double> speeds{reading.speed->si};
    if (passages.empty() || passages.back().pace || passages.back().run != run ||
        passages.back().speeds != speeds)
      passages.push_back({.run = run, .speeds = speeds});
    Measured& row = add_trace(passages.back(), sensor, job.sensors[sensor].scale.unit.dimension).front();
    row.value += reading.value;
    row.variance = 2 * square(reading.scatter.value_or(typed_scatter * std::abs(reading.value)));
  };
  for (std::size_t r = 0; r < job.runs.size(); ++r) {
    for (const RunRecording& recording : job.runs[r].recordings) add_recording(r, recording);
    for (std::size_t s = 0; s < job.sensors.size(); ++s) {
      const auto& reading = job.runs[r].readings[s];
      if (reading && is_fitted(job.sensors[s])) add_reading(r, s, *reading);
    }
  }
  set_rows(job, rows);
}

void Observations::set_rows(const Job& job, const std::vector<Measured>& rows) {
  std::map<std::pair<std::size_t, int>, double> of_sensor;
  std::array<double, 3> of_kind{};
  for (const Measured& row : rows) {
    double& largest = of_sensor[{row.sensor, row.derivative}];
    largest = std::max(largest, std::abs(row.value));
    of_kind[row.derivative] = std::max(of_kind[row.derivative], largest);
  }
  const Index count = std::ssize(rows);
  values.resize(count);
  weights.resize(count);
  runout_.resize(count);
  const double top_speed = rows.empty() ? 0 : swept().most;
  for (const Measured& row : rows)
    largest_swing_ = std::max(
        largest_swing_, std::abs(row.value) / std::pow(std::max(row.speed, top_speed / 4), row.derivative));
  runout_power_.assign(job.sensors.size(), 0);
  for (Index i = 0; i < count && largest_swing_ > 0; ++i) {
    const Measured& row = rows[i];
    const double allowed = square(share_of_row * std::abs(row.value)) +
                           square(std::max(share_of_sensor * of_sensor[{row.sensor, row.derivative}],
                                           share_of_kind * of_kind[row.derivative]));
    values(i) = row.value;
    weights(i) = std::sqrt(2 / ((row.is_steady ? 1 : overlap) * row.variance + allowed));
    sensor_of.push_back(row.sensor);
    if (weights(i) > 0) expected_squares += square(weights(i)) * row.variance;
    // Runout that the job gives may be a tenth out; any other may be as large as the vibration.
    const Sensor& sensor = job.sensors[row.sensor];
    const bool is_known = sensor.runout != 0.0 && sensor.scale.unit.dimension == Dimension::length;
    const double doubt = !row.sees_runout ? 0 : is_known ? 0.1 * std::abs(sensor.runout) : largest_swing_;
    runout_(i) = weights(i) * doubt * std::pow(Phasor(0, row.speed), row.derivative);
    runout_power_[row.sensor] += std::norm(runout_(i));
  }
  if (largest_swing_ == 0 || weights.isZero(0)) {
    throw CannotAnswer(
        code::not_enough_data,
        "no run shows any motion that can be fitted: record a run-up or coast-down through the "
        "critical speed, with sensors of displacement, velocity or acceleration that do not clip");
  }
}

void Observations::whiten(Eigen::Ref<ComplexMatrix> columns) const {
  // The covariance I + r rᴴ of a sensor's rows has the inverse root I − shrink r rᴴ.
  std::vector<double> shrink;
  shrink.reserve(runout_power_.size());
  for (const double power : runout_power_) shrink.push_back(1 / (1 + power + std::sqrt(1 + power)));
  std::vector<Phasor> parts(shrink.size());
  for (auto column : columns.colwise()) {
    column.array() *= weights.array();
    std::ranges::fill(parts, 0);
    const auto for_each_trace = [&](const auto& action) {
      for (const Passage& passage : passages) {
        for (const Trace& trace : passage.traces)
          action(trace.sensor, runout_.segment(trace.first_row, passage.speeds.size()),
                 column.segment(trace.first_row, passage.speeds.size()));
      }
    };
    for_each_trace([&](std::size_t s, const auto& runout, auto rows) { parts[s] += runout.dot(rows); });
    for_each_trace(
        [&](std::size_t s, const auto& runout, auto rows) { rows -= shrink[s] * parts[s] * runout; });
  }
}

ComplexVector Observations::runout_in(const ComplexVector& misfit) const {
  std::vector<Phasor> parts(runout_power_.size());
  for (Index i = 0; i < misfit.size(); ++i)
    parts[sensor_of[i]] += std::conj(runout_(i)) * weights(i) * misfit(i);
  return ComplexVector::NullaryExpr(misfit.size(), [&](Index i) {
    return weights(i) == 0
               ? 0
               : runout_(i) / weights(i) * parts[sensor_of[i]] / (1 + runout_power_[sensor_of[i]]);
  });
}

SpeedRange Observations::swept() const {
  SpeedRange range{HUGE_VAL, 0};
  const auto include = [&](double speed) {
    range = {std::min(range.least, speed), std::max(range.most, speed)};
  };
  for (const Passage& passage : passages) {
    std::ranges::for_each(passage.speeds, include);
    if (passage.pace) std::ranges::for_each(passage.pace->turns(), include, &SweepPoint::speed);
  }
  return range;
}

}  // namespace heavyspot::run_up
