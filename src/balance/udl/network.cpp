#include "balance/udl/network.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "balance/model_based/setup.h"
#include "balance/solve/span.h"
#include "core/statistics.h"
#include "learn/training.h"

namespace heavyspot::udl {
namespace {

/// The paper's 500 samples for each second of its 15. A short run repeats its samples, to give enough steps.
constexpr double samples_a_second = 500;
constexpr double least_samples = 2048;
constexpr double most_samples = 7500;

constexpr double published_rate = 1e-3;  ///< Adam's default, as the paper names none

/// A column a sample, as the network takes them.
using Samples = Eigen::MatrixXf;

double rms_of(const Matrix& values) { return values.norm() / std::sqrt(values.size()); }

Samples network_inputs(const Job& job, const Signals& signals) {
  std::vector<std::size_t> sensors = sensors_read(job, job.runs.back());
  std::erase_if(sensors,
                [&](std::size_t s) { return job.sensors[s].scale.unit.dimension == Dimension::force; });
  const Index count = std::ssize(sensors);
  Samples inputs(3 * count, signals.good_count);
  for (Index k = 0; k < count; ++k) {
    const Calibration sensor{job.sensors[sensors[k]].scale.unit};
    const Vector motion = signals.times(calibration_factor(sensor, Dimension::length, {signals.speed}),
                                        signals.values.col(sensors[k]));
    Index row = k;
    for (const Vector& signal : {motion, signals.velocity(motion), signals.acceleration(motion)}) {
      const auto good = signal.segment(signals.first_good, signals.good_count);
      inputs.row(row) =
          (std::sqrt(good.size()) * (good.array() - good.mean()).matrix().normalized()).cast<float>();
      row += count;
    }
  }
  return inputs;
}

Matrix forces_from(const Signals& signals, const ComplexMatrix& by_readings) {
  Matrix forces(by_readings.rows(), signals.good_count);
  for (Index k = 0; k < forces.rows(); ++k) {
    forces.row(k) =
        signals.combine(by_readings.row(k).transpose()).segment(signals.first_good, signals.good_count);
  }
  return forces;
}

learn::TrainingSet draw_samples(const Samples& inputs, const Samples& targets, std::size_t count,
                                std::uint64_t seed) {
  std::vector<Index> order(inputs.cols());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937_64(seed));
  learn::TrainingSet set;
  for (std::size_t k = 0; k < count; ++k) {
    const Index i = order[k % order.size()];
    set.inputs.insert(set.inputs.end(), inputs.col(i).data(), inputs.col(i).data() + inputs.rows());
    set.targets.insert(set.targets.end(), targets.col(i).data(), targets.col(i).data() + targets.rows());
  }
  return set;
}

/// Re(phasor e^{iθ}) + offset by least squares, which is linear in the phasor's two parts.
Phasor fit_sine(const Signals& signals, const Vector& force, ForceView& view) {
  const auto angles = signals.angles.segment(signals.first_good, signals.good_count).array();
  Matrix terms(force.size(), 3);
  terms << angles.cos(), -angles.sin(), Vector::Ones(force.size());
  const Vector parts = least_squares({terms, -force}).x.real();
  const Index shown = std::lround(turns_shown * two_pi / signals.speed / signals.step_s);
  const Vector sine = terms.topRows(shown).lazyProduct(parts);
  view = {{signals.step_s, {force.data(), force.data() + shown}},
          {signals.step_s, {sine.data(), sine.data() + shown}}};
  return {parts(0), parts(1)};
}

}  // namespace

Learnt learn_unbalance(const Job& job, const Signals& signals, const one_run::Identified& physics, Loss loss,
                       const Progress& progress) {
  const Options& options = job.udl;
  const bool has_physics = loss == Loss::with_physics;
  const ComplexVector force_per_kg =
      square(signals.speed) * one_run::unbalance_per_kg(model_based::setup_of(job));
  const Matrix bearing = forces_from(signals, physics.bearing_force_by_readings);
  const Matrix unbalance = forces_from(signals, force_per_kg.asDiagonal() * physics.unbalance_by_readings);
  const double unbalance_scale = rms_of(has_physics ? unbalance : bearing);
  const Samples inputs = network_inputs(job, signals);
  Samples targets(bearing.rows() + unbalance.rows(), inputs.cols());
  targets << (bearing / rms_of(bearing)).cast<float>(), (unbalance / unbalance_scale).cast<float>();

  Learnt learnt{ComplexVector(unbalance.rows())};
  learnt.samples =
      std::lround(std::clamp(samples_a_second * signals.duration_s, least_samples, most_samples));
  learn::TrainingSet set = draw_samples(inputs, targets, learnt.samples, options.seed);
  set.loss_weights.assign(bearing.rows(), 1.0 / bearing.rows());
  set.loss_weights.resize(targets.rows(), has_physics ? 1.0 / unbalance.rows() : 0);
  learn::ConvNetwork network({static_cast<int>(inputs.rows()), static_cast<int>(targets.rows()),
                              options.first_filters, options.second_filters},
                             options.seed);
  learnt.losses = learn::train(network, set,
                               {.epochs = options.epochs,
                                .rate = has_physics ? options.learning_rate : published_rate,
                                .decays = has_physics,
                                .seed = options.seed,
                                .threads = options.threads},
                               progress);

  const std::vector<float> outputs =
      network.predict({inputs.data(), static_cast<std::size_t>(inputs.size())});
  const auto predicted = Samples::Map(outputs.data(), targets.rows(), targets.cols());
  for (Index p = 0; p < unbalance.rows(); ++p) {
    const Vector force = unbalance_scale * predicted.row(bearing.rows() + p).cast<double>();
    learnt.unbalance(p) = fit_sine(signals, force, learnt.forces.emplace_back()) / force_per_kg(p);
  }
  if (has_physics) learnt.unbalance += physics.unbalance_offset;
  return learnt;
}

}  // namespace heavyspot::udl
