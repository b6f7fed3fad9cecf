#include "gear/networks.h"

#include <chrono>
#include <cmath>
#include <functional>
#include <numbers>

#include "chart/fit.h"
#include "gear/agma.h"
#include "learn/perceptron.h"
#include "learn/radial_training.h"

namespace heavyspot::gear {
namespace {

constexpr int training_count = 21;
constexpr int test_count = 41;
/// The paper's goal has lost its exponent. With this one the grown network needs about as many steps as it
/// reports.
constexpr double paper_goal = 1.47e-3;
constexpr double fine_goal = 1.47e-8;

chart::Points samples_from(double first_accuracy, int count) {
  const Index rows = count * static_cast<Index>(coarsest_accuracy - first_accuracy + 1);
  chart::Points points{{"speed", "accuracy"}, "kv", Matrix(rows, 2), Vector(rows)};
  for (Index row = 0; row < rows; ++row) {
    const Index curve_number = row / count;
    const double accuracy = first_accuracy + curve_number;
    const AgmaCurve curve(accuracy);
    points.inputs.row(row) << curve.end_velocity() * (row % count) / (count - 1), accuracy;
    points.values(row) = curve(points.inputs(row, 0));
  }
  return points;
}

enum class Inputs { raw, unit, root };

/// `spread` is the distance at which a Gaussian unit's response is a half.
Matrix network_inputs(const Matrix& places, Inputs kind, double spread) {
  Matrix scaled = places;
  if (kind != Inputs::raw) scaled << places.col(0) / 50, (places.col(1).array() - 6) / 6;
  if (kind == Inputs::root) scaled.col(0) = scaled.col(0).cwiseSqrt();
  return scaled * (std::sqrt(std::numbers::ln2) / spread);
}

learn::TrainedRadial grown_on(const Matrix& inputs, const Vector& values, double goal) {
  return learn::grow_network(learn::Kernels(2, learn::Kernel::gaussian), inputs, inputs, values, {goal});
}

struct Learnt {
  std::function<Vector(const Matrix&)> predict;
  int steps = 0;
  Index units = 0;
  std::vector<double> history;
};

Learnt learnt_by(const learn::TrainedRadial& trained) {
  return {trained.network, trained.steps, trained.network.weights.size(), trained.errors};
}

struct Entrant {
  std::string network;
  std::string inputs;
  std::function<Matrix(const Matrix&)> prepare;
  std::function<Learnt(const Matrix& inputs, const Vector& values)> train;
};

std::vector<Entrant> entrants(unsigned seed) {
  using Descent = learn::PerceptronOptions::Descent;
  const auto as = [](Inputs kind, double spread) {
    return [=](const Matrix& places) { return network_inputs(places, kind, spread); };
  };
  const auto grown = [](double goal) {
    return
        [=](const Matrix& inputs, const Vector& values) { return learnt_by(grown_on(inputs, values, goal)); };
  };
  const auto clustered = [=](const Matrix& inputs, const Vector& values) {
    return learnt_by(learn::cluster_network(inputs, values, 40, seed));
  };
  const auto propagated = [=](Descent descent, double goal) {
    return [=](const Matrix& inputs, const Vector& values) {
      const learn::PerceptronOptions options{descent, 10, goal, descent == Descent::adam ? 5000 : 1000, seed};
      const auto [network, errors] = learn::train_perceptron(inputs, values, options);
      return Learnt{network, static_cast<int>(errors.size()), options.hidden_units, errors};
    };
  };
  const auto automatic = [](const Matrix& inputs, const Vector& values) {
    const chart::Model model = chart::fit_chart({{"speed", "accuracy"}, "kv", inputs, values}).model;
    return Learnt{[=](const Matrix& places) { return model.unbounded(places); }, 0,
                  model.network.weights.size()};
  };
  return {{"RBF, grown", "speed", as(Inputs::raw, 1), grown(paper_goal)},
          {"RBF, K-means", "speed", as(Inputs::unit, 0.5), clustered},
          {"BP, Adam", "speed", as(Inputs::unit, 0.25), propagated(Descent::adam, paper_goal)},
          {"BP, Levenberg-Marquardt", "speed", as(Inputs::unit, 0.25),
           propagated(Descent::levenberg_marquardt, paper_goal)},
          {"RBF, grown", "root of speed", as(Inputs::root, 1), grown(fine_goal)},
          {"RBF, K-means", "root of speed", as(Inputs::root, 1), clustered},
          {"BP, Levenberg-Marquardt", "root of speed", as(Inputs::root, 0.5),
           propagated(Descent::levenberg_marquardt, fine_goal)},
          {"chart fit", "its own choice", [](const Matrix& places) { return places; }, automatic}};
}

}  // namespace

chart::Points chart_samples(int count) { return samples_from(finest_accuracy, count); }

double network_factor(double accuracy, double velocity) {
  AgmaCurve(accuracy).require_on_curve(velocity);
  static const learn::RadialNetwork network = [] {
    const chart::Points training = chart_samples(training_count);
    return grown_on(network_inputs(training.inputs, Inputs::root, 1), training.values, fine_goal).network;
  }();
  return std::max(1.0, network(network_inputs(Matrix{{velocity, accuracy}}, Inputs::root, 1))(0));
}

NetworkComparison compare_networks(unsigned seed) {
  const chart::Points training = chart_samples(training_count);
  const chart::Points between = samples_from(finest_accuracy + 0.5, test_count);
  NetworkComparison comparison{training.values.size(), chart_samples(test_count)};
  for (const Entrant& entrant : entrants(seed)) {
    const auto start = std::chrono::steady_clock::now();
    const Learnt learnt = entrant.train(entrant.prepare(training.inputs), training.values);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    const auto misses = [&](const chart::Points& points) -> Vector {
      return learnt.predict(entrant.prepare(points.inputs)) - points.values;
    };
    const Vector test_shares = misses(comparison.test).cwiseQuotient(comparison.test.values);
    comparison.trials.push_back({entrant.network, entrant.inputs, learnt.steps, learnt.units, taken.count(),
                                 misses(training).squaredNorm(), misses(comparison.test).squaredNorm(),
                                 test_shares.cwiseAbs().maxCoeff(),
                                 misses(between).cwiseQuotient(between.values).cwiseAbs().maxCoeff(),
                                 learnt.history, test_shares});
  }
  return comparison;
}

}  // namespace heavyspot::gear
