#include "learn/perceptron.h"

#include <random>

#include "learn/adam.h"
#include "learn/bordered_cholesky.h"

namespace heavyspot::learn {
namespace {

/// The Gauss-Newton step, damped just enough to lower the error. False if no damping does.
bool take_damped_step(Perceptron& network, const Matrix& points, const Vector& targets, const Matrix& slopes,
                      const Vector& misses, double& damping) {
  const Matrix curvature = column_products(slopes);
  const Vector gradient = slopes.transpose().lazyProduct(misses);
  for (damping = std::max(damping / 10, 1e-12); damping < 1e10; damping *= 10) {
    const Vector step =
        solve_definite(curvature + damping * Matrix::Identity(gradient.size(), gradient.size()), gradient);
    if (step.size() == 0) continue;
    const Perceptron tried{network.parameters - step};
    if ((tried(points) - targets).squaredNorm() >= misses.squaredNorm()) continue;
    network = tried;
    return true;
  }
  return false;
}

void take_adam_step(Perceptron& network, const Matrix& slopes, const Vector& misses, Adam& adam) {
  const Eigen::VectorXf gradient = slopes.transpose().lazyProduct(misses).cast<float>();
  Eigen::VectorXf change = Eigen::VectorXf::Zero(gradient.size());
  const auto count = static_cast<std::size_t>(gradient.size());
  adam.step({change.data(), count}, {gradient.data(), count}, 0.02);
  network.parameters += change.cast<double>();
}

}  // namespace

Vector Perceptron::operator()(const Matrix& points, Matrix* slopes) const {
  const Index inputs = points.cols();
  const Index last = parameters.size() - 1;
  Vector outputs = Vector::Constant(points.rows(), parameters(last));
  if (slopes != nullptr) slopes->setOnes(points.rows(), parameters.size());
  for (Index unit = 0; unit < last; unit += inputs + 2) {
    const Eigen::ArrayXd sum =
        points.lazyProduct(parameters.segment(unit, inputs)).array() + parameters(unit + inputs);
    const Eigen::ArrayXd hidden = 1 - 2 / ((2 * sum).exp() + 1);  // tanh, which Eigen vectorises only so
    const double weight = parameters(unit + inputs + 1);
    outputs.array() += weight * hidden;
    if (slopes == nullptr) continue;
    slopes->col(unit + inputs + 1) = hidden;
    slopes->col(unit + inputs) = weight * (1 - hidden.square());
    for (Index k = 0; k < inputs; ++k)
      slopes->col(unit + k) = slopes->col(unit + inputs).cwiseProduct(points.col(k));
  }
  return outputs;
}

TrainedPerceptron train_perceptron(const Matrix& points, const Vector& targets,
                                   const PerceptronOptions& options) {
  TrainedPerceptron trained{{Vector(options.hidden_units * (points.cols() + 2) + 1)}};
  Perceptron& network = trained.network;
  std::mt19937 dice(options.seed);
  for (double& parameter : network.parameters) parameter = static_cast<double>(dice()) * 0x1p-31 - 1;

  Adam adam(network.parameters.size());
  double damping = 1e-2;
  Matrix slopes;
  Vector misses = network(points, &slopes) - targets;
  while (misses.squaredNorm() > options.goal && std::ssize(trained.errors) < options.most_steps) {
    if (options.descent == PerceptronOptions::Descent::adam) {
      take_adam_step(network, slopes, misses, adam);
    } else if (!take_damped_step(network, points, targets, slopes, misses, damping)) {
      break;
    }
    misses = network(points, &slopes) - targets;
    trained.errors.push_back(misses.squaredNorm());
  }
  return trained;
}

}  // namespace heavyspot::learn
