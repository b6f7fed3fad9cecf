#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.h"

namespace heavyspot::learn {

/// Three layers: the inputs, hidden tanh units and one linear output.
struct Perceptron {
  /// For each hidden unit its input weights, its bias and its output weight; then the output's bias.
  Vector parameters;

  /// Points are rows. `slopes`, if given, gets each output's derivatives by the parameters, by
  /// back-propagation.
  [[nodiscard]] Vector operator()(const Matrix& points, Matrix* slopes = nullptr) const;
};

struct PerceptronOptions {
  enum class Descent { adam, levenberg_marquardt };

  Descent descent = Descent::levenberg_marquardt;
  Index hidden_units = 10;
  double goal = 0;  ///< For the sum of squared errors
  int most_steps = 1000;
  std::uint32_t seed = 1;
};

struct TrainedPerceptron {
  Perceptron network;
  std::vector<double> errors;  ///< The sum of squared errors after each step
};

[[nodiscard]] TrainedPerceptron train_perceptron(const Matrix& points, const Vector& targets,
                                                 const PerceptronOptions& options);

}  // namespace heavyspot::learn
