#include "learn/conv_network.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "learn/conv_pass.h"

namespace heavyspot::learn {

ConvLayout::ConvLayout(const ConvShape& shape)
    : second_bias(Winograd::taps * shape.first_filters * shape.second_filters),
      first(second_bias + shape.second_filters),
      last(first + (Winograd::taps + 1) * shape.first_filters),
      dense(last + shape.outputs * shape.second_filters),
      last_bias(dense + shape.outputs * (shape.inputs + 1)),
      size(last_bias + 1) {}

ConvNetwork::ConvNetwork(const ConvShape& shape, std::uint64_t seed)
    : shape_(shape),
      layout_(shape),
      parameters_(layout_.size),
      transposed_(layout_.second_bias),
      forward_filters_(Winograd::points * shape.first_filters * shape.second_filters),
      backward_filters_(forward_filters_.size()) {
  std::mt19937_64 engine(seed);
  const auto draw = [&](int from, int to, int fan_in) {
    const float bound = 1 / std::sqrt(static_cast<float>(fan_in));
    std::uniform_real_distribution<float> evenly(-bound, bound);
    std::generate(parameters_.begin() + from, parameters_.begin() + to, [&] { return evenly(engine); });
  };
  draw(layout_.second, layout_.first, Winograd::taps * shape.first_filters);
  draw(layout_.first, layout_.last, Winograd::taps);
  draw(layout_.last, layout_.dense, shape.outputs * shape.second_filters);
  draw(layout_.dense, layout_.last_bias, shape.inputs);
  draw(layout_.last_bias, layout_.size, shape.outputs * shape.second_filters);
  transform_filters();
}

void ConvNetwork::transform_filters() {
  const auto [inputs, length, first, second] = shape_;
  const int per_tap = first * second;
  for (int tap = 0; tap < Winograd::taps; ++tap) {
    transpose(&parameters_[layout_.second + tap * per_tap], first, second, &transposed_[tap * per_tap]);
  }
  multiply(Winograd::filter_to_points(), &parameters_[layout_.second], per_tap, forward_filters_.data());
  multiply(Winograd::filter_to_points(), transposed_.data(), per_tap, backward_filters_.data());
}

std::vector<float> ConvNetwork::predict(std::span<const float> inputs) const {
  const std::size_t at_once = 64 * shape_.inputs;
  ConvPass pass(*this);
  std::vector<float> outputs;
  for (std::size_t start = 0; start < inputs.size(); start += at_once) {
    const auto some = pass.forward(inputs.subspan(start, std::min(at_once, inputs.size() - start)));
    outputs.insert(outputs.end(), some.begin(), some.end());
  }
  return outputs;
}

}  // namespace heavyspot::learn
