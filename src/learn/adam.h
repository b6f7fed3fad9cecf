#pragma once

#include <span>
#include <vector>

namespace heavyspot::learn {

/// The optimiser of Kingma and Ba (2015), with their β₁ = 0.9, β₂ = 0.999 and ε = 1e-8.
class Adam {
 public:
  explicit Adam(std::size_t parameters) : mean_(parameters), mean_square_(parameters) {}

  void step(std::span<float> parameters, std::span<const float> gradient, double rate);

 private:
  std::vector<float> mean_;
  std::vector<float> mean_square_;
  int steps_ = 0;
};

}  // namespace heavyspot::learn
