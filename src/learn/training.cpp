#include "learn/training.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <optional>
#include <random>
#include <thread>

#include "core/units.h"
#include "learn/adam.h"
#include "learn/conv_pass.h"

namespace heavyspot::learn {
namespace {

/// Half a batch, which fits the cache better than a whole one and may go to a thread of its own.
class HalfBatch {
 public:
  HalfBatch(const ConvNetwork& network, const TrainingSet& set)
      : shape_(network.shape()), set_(set), pass_(network) {}

  void assign(std::span<const int> samples, std::size_t in_batch) {
    samples_ = samples;
    share_ = 1 / static_cast<float>(in_batch);
  }

  void run() {
    inputs_.resize(samples_.size() * shape_.inputs);
    for (std::size_t s = 0; s < samples_.size(); ++s) {
      std::copy_n(&set_.inputs[samples_[s] * shape_.inputs], shape_.inputs, &inputs_[s * shape_.inputs]);
    }
    float* output = pass_.forward(inputs_).data();
    loss = 0;
    for (const int sample : samples_) {
      for (int k = 0; k < shape_.outputs; ++k, ++output) {
        const float error = *output - set_.targets[sample * shape_.outputs + k];
        loss += share_ * set_.loss_weights[k] * error * error;
        *output = 2 * share_ * set_.loss_weights[k] * error;
      }
    }
    gradient = pass_.backward();
  }

  double loss = 0;
  std::span<float> gradient;

 private:
  ConvShape shape_;
  const TrainingSet& set_;
  ConvPass pass_;
  std::span<const int> samples_;
  float share_ = 0;
  std::vector<float> inputs_;
};

/// A thread that runs a half batch on request. Both sides poll, as a step is shorter than waking a thread.
class SecondThread {
 public:
  explicit SecondThread(HalfBatch& half)
      : thread_([this, &half](const std::stop_token& stop) {
          for (; !stop.stop_requested(); std::this_thread::yield()) {
            if (!is_busy_) continue;
            half.run();
            is_busy_ = false;
          }
        }) {}

  void start() { is_busy_ = true; }
  void wait() const {
    while (is_busy_) std::this_thread::yield();
  }

 private:
  std::atomic<bool> is_busy_ = false;
  std::jthread thread_;
};

class Batch {
 public:
  Batch(const ConvNetwork& network, const TrainingSet& set, int threads)
      : first_(network, set), second_(network, set) {
    if (threads > 1) thread_.emplace(second_);
  }

  /// Returns the loss.
  double run(std::span<const int> samples) {
    const std::size_t middle = (samples.size() + 1) / 2;
    first_.assign(samples.first(middle), samples.size());
    second_.assign(samples.subspan(middle), samples.size());
    if (middle == samples.size()) {
      first_.run();
      return first_.loss;
    }
    thread_ ? thread_->start() : second_.run();
    first_.run();
    if (thread_) thread_->wait();
    add_to_rows(first_.gradient, second_.gradient);
    return first_.loss + second_.loss;
  }

  [[nodiscard]] std::span<const float> gradient() const { return first_.gradient; }

 private:
  HalfBatch first_;
  HalfBatch second_;
  std::optional<SecondThread> thread_;
};

std::vector<int> every_sample(const TrainingSet& set) {
  std::vector<int> samples(set.targets.size() / set.loss_weights.size());
  std::iota(samples.begin(), samples.end(), 0);
  return samples;
}

}  // namespace

std::vector<double> train(ConvNetwork& network, const TrainingSet& set, const TrainingOptions& options,
                          const Progress& progress) {
  std::vector<int> order = every_sample(set);
  std::mt19937_64 engine(~options.seed);
  Batch batch(network, set, options.threads);
  Adam adam(network.parameters().size());
  std::vector<double> losses(options.epochs);
  for (int epoch = 0; epoch < options.epochs; ++epoch) {
    std::ranges::shuffle(order, engine);
    for (std::size_t start = 0; start < order.size(); start += options.batch) {
      const double done = (epoch + 1.0 * start / order.size()) / options.epochs;
      progress("Training the network", done);
      const auto samples =
          std::span(order).subspan(start, std::min<std::size_t>(options.batch, order.size() - start));
      losses[epoch] += batch.run(samples) * samples.size() / order.size();
      const double rate = options.decays ? options.rate * (1 + std::cos(pi * done)) / 2 : options.rate;
      network.change([&](std::span<float> parameters) { adam.step(parameters, batch.gradient(), rate); });
    }
  }
  return losses;
}

LossGradient loss_gradient(const ConvNetwork& network, const TrainingSet& set) {
  Batch batch(network, set, 1);
  const double loss = batch.run(every_sample(set));
  return {loss, {batch.gradient().begin(), batch.gradient().end()}};
}

}  // namespace heavyspot::learn
