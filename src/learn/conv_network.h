#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learn/kernels.h"

namespace heavyspot::learn {

/// A dense layer from the inputs to a line as long as the outputs, two convolutions of width 3 with ReLU, and
/// one filter as wide as the line (Zhong et al., 2021). Zero padding keeps the line's length throughout.
struct ConvShape {
  int inputs = 18;
  int outputs = 4;
  int first_filters = 128;  ///< Both are multiples of `row_multiple`
  int second_filters = 64;
};

/// Where each part starts among the parameters. The last index runs fastest.
struct ConvLayout {
  explicit ConvLayout(const ConvShape& shape);

  int second = 0;   ///< [tap][first filter][second filter]
  int second_bias;  ///< [second filter]
  int first;        ///< [tap][first filter], and the biases as a fourth tap
  int last;         ///< [tap][second filter]
  int dense;        ///< [place on the line][input], and the bias as a last input
  int last_bias;
  int size;
};

class ConvNetwork {
 public:
  /// Each layer's parameters are drawn evenly from ±1/√(its inputs), as PyTorch draws them.
  ConvNetwork(const ConvShape& shape, std::uint64_t seed);

  [[nodiscard]] const ConvShape& shape() const { return shape_; }
  [[nodiscard]] const ConvLayout& layout() const { return layout_; }
  [[nodiscard]] std::span<const float> parameters() const { return parameters_; }

  /// Lets `action` alter the parameters.
  template <class Action>
  void change(const Action& action) {
    action(std::span<float>(parameters_));
    transform_filters();
  }

  /// Sample after sample, in and out.
  [[nodiscard]] std::vector<float> predict(std::span<const float> inputs) const;

 private:
  friend class ConvPass;
  void transform_filters();

  ConvShape shape_;
  ConvLayout layout_;
  Floats parameters_;
  Floats transposed_;        ///< The second convolution, [tap][second filter][first filter]
  Floats forward_filters_;   ///< The second convolution at each of Winograd's points
  Floats backward_filters_;  ///< Likewise, from `transposed_`
};

}  // namespace heavyspot::learn
