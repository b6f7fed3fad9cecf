#pragma once

#include <cstdint>
#include <vector>

#include "core/progress.h"
#include "learn/conv_network.h"

namespace heavyspot::learn {

/// Sample after sample. The loss is Σ loss_weights × (output − target)², averaged over the samples, so an
/// output of weight 0 is left to itself.
struct TrainingSet {
  std::vector<float> inputs;
  std::vector<float> targets;
  std::vector<float> loss_weights;  ///< One an output
};

struct TrainingOptions {
  int epochs = 10;
  int batch = 128;
  double rate = 1e-3;
  bool decays = true;      ///< The rate falls to zero along half a cosine
  std::uint64_t seed = 1;  ///< Of the order of the samples
  int threads = 1;         ///< 1 or 2, with the same result to the last bit
};

/// Trains by Adam on shuffled batches. Returns each epoch's mean loss.
std::vector<double> train(ConvNetwork& network, const TrainingSet& set, const TrainingOptions& options,
                          const Progress& progress = {});

struct LossGradient {
  double loss = 0;
  std::vector<float> gradient;  ///< In the order of the network's parameters
};

/// Over the whole set as one batch, worked out just as in training.
[[nodiscard]] LossGradient loss_gradient(const ConvNetwork& network, const TrainingSet& set);

}  // namespace heavyspot::learn
