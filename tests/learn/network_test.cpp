#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "learn/adam.h"
#include "learn/training.h"

namespace heavyspot::learn {
namespace {

TrainingSet random_set(const ConvShape& shape, int samples) {
  std::mt19937 engine(7);
  std::normal_distribution<float> normal;
  TrainingSet set;
  for (int i = 0; i < samples * shape.inputs; ++i) set.inputs.push_back(normal(engine));
  for (int i = 0; i < samples * shape.outputs; ++i) {
    set.targets.push_back(set.inputs[i / shape.outputs * shape.inputs + i % shape.outputs % 2]);
  }
  for (int k = 0; k < shape.outputs; ++k) set.loss_weights.push_back(k == 2 ? 0 : 0.5);
  return set;
}

/// The network by its definition, in double precision.
double plain_loss(const ConvShape& shape, const std::vector<double>& parameters, const TrainingSet& set) {
  const ConvLayout at(shape);
  const double* p = parameters.data();
  const int length = shape.outputs;
  const auto convolve = [&](const std::vector<double>& line, int taps, int filters, int weights, int bias) {
    const int channels = line.size() / length;
    std::vector<double> out(length * filters);
    for (int i = 0; i < length * filters; ++i) {
      double sum = p[bias + i % filters];
      for (int tap = 0; tap < taps; ++tap) {
        const int from = i / filters + tap - (taps - 1) / 2;
        for (int c = 0; c < channels && from >= 0 && from < length; ++c) {
          sum += p[weights + (tap * channels + c) * filters + i % filters] * line.data()[from * channels + c];
        }
      }
      out[i] = filters > 1 ? std::max(sum, 0.0) : sum;
    }
    return out;
  };
  const int samples = set.targets.size() / length;
  double loss = 0;
  for (int s = 0; s < samples; ++s) {
    std::vector<double> line(length);
    for (int q = 0; q < length; ++q) {
      const double* weights = p + at.dense + q * (shape.inputs + 1);
      line[q] = weights[shape.inputs];
      for (int i = 0; i < shape.inputs; ++i) line[q] += weights[i] * set.inputs[s * shape.inputs + i];
    }
    line = convolve(line, 3, shape.first_filters, at.first, at.first + 3 * shape.first_filters);
    line = convolve(line, 3, shape.second_filters, at.second, at.second_bias);
    line = convolve(line, length, 1, at.last, at.last_bias);
    for (int k = 0; k < length; ++k)
      loss += set.loss_weights[k] * std::pow(line[k] - set.targets[s * length + k], 2);
  }
  return loss / samples;
}

TEST(ConvNetwork, GradientsMatchFiniteDifferences) {
  for (const int outputs : {3, 4, 6}) {
    const ConvShape shape{5, outputs, outputs == 4 ? 32 : 16, 16};
    const ConvNetwork network(shape, 3);
    const TrainingSet set = random_set(shape, 3);
    const auto [loss, gradient] = loss_gradient(network, set);
    std::vector<double> parameters(network.parameters().begin(), network.parameters().end());
    const double plain = plain_loss(shape, parameters, set);
    EXPECT_NEAR(loss, plain, 1e-5);
    for (int i = 0; i < network.layout().size; i += i < network.layout().second_bias - 7 ? 7 : 1) {
      parameters[i] += 1e-7;
      ASSERT_NEAR(gradient[i], (plain_loss(shape, parameters, set) - plain) / 1e-7, 1e-5)
          << outputs << " " << i;
      parameters[i] -= 1e-7;
    }
  }
}

TEST(Training, LearnsAndGivesTheSameBitsOnTwoThreads) {
  const ConvShape shape{3, 4, 16, 16};
  const TrainingSet set = random_set(shape, 257);  // The last batch has one sample.
  ConvNetwork alone(shape, 1);
  ConvNetwork shared(shape, 1);
  const auto losses = train(alone, set, {.epochs = 30, .batch = 32, .rate = 1e-2});
  EXPECT_LT(losses.back(), losses.front() / 100);
  EXPECT_EQ(train(shared, set, {.epochs = 30, .batch = 32, .rate = 1e-2, .threads = 2}), losses);
  EXPECT_EQ(alone.predict(set.inputs), shared.predict(set.inputs));
  EXPECT_NEAR(alone.predict(set.inputs)[4 * 200 + 1], set.targets[4 * 200 + 1], 0.15);
}

TEST(Adam, FollowsItsDefinition) {
  Adam adam(1);
  std::vector<float> parameter{1};
  adam.step(parameter, std::vector<float>{4}, 0.1);
  EXPECT_NEAR(parameter[0], 0.9, 1e-6);
  adam.step(parameter, std::vector<float>{-2}, 0.1);
  EXPECT_NEAR(parameter[0], 0.9 - 0.1 * (0.16 / 0.19) / std::sqrt(0.019984 / 0.001999), 1e-6);
}

}  // namespace
}  // namespace heavyspot::learn
