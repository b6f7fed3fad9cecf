// bench_network SAMPLES: the paper's network on the float32 rows in that file, 18 inputs and then 4 targets.
// Prints its first parameters, their gradient on one batch, and the time of an epoch.
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "learn/training.h"
#include "timing.h"

namespace {

using namespace heavyspot;

learn::TrainingSet read_set(const char* path, std::size_t most) {
  learn::TrainingSet set{.loss_weights = std::vector<float>(4, 0.5)};
  std::ifstream file(path, std::ios::binary);
  for (float row[22]; most-- > 0 && file.read(reinterpret_cast<char*>(row), sizeof row);) {
    set.inputs.insert(set.inputs.end(), row, row + 18);
    set.targets.insert(set.targets.end(), row + 18, row + 22);
  }
  return set;
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const learn::ConvNetwork untrained({}, 1);
  const auto [loss, gradient] = learn::loss_gradient(untrained, read_set(arguments[1], 128));
  nlohmann::json out{{"parameters", untrained.parameters()}, {"loss", loss}, {"gradient", gradient}};

  const learn::TrainingSet set = read_set(arguments[1], SIZE_MAX);
  constexpr int epochs = 3;
  for (const int threads : {1, 2}) {
    const auto run = [&] {
      learn::ConvNetwork network = untrained;
      out["losses"] = learn::train(network, set, {.epochs = epochs, .decays = false, .threads = threads});
    };
    out["epoch_s"].push_back(best_time(run) / epochs);
  }
  std::cout << out;
}
