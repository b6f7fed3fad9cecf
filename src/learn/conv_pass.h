#pragma once

#include "learn/conv_network.h"
#include "learn/winograd.h"

namespace heavyspot::learn {

/// Some samples on their way through a network, which must outlive this. Each thread needs its own.
/// Activations are stored [place on the line][sample][filter].
class ConvPass {
 public:
  explicit ConvPass(const ConvNetwork& network) : network_(network), winograd_(network.shape().outputs) {}

  /// The outputs, sample after sample, for the user to turn into the loss's gradient. `inputs` must last
  /// until `backward`.
  [[nodiscard]] std::span<float> forward(std::span<const float> inputs);
  /// The gradient of the loss by the parameters, once the outputs hold its gradient by them.
  [[nodiscard]] std::span<float> backward();

 private:
  void make_room();
  void forward_dense();
  void forward_second();
  void forward_last();
  void backward_last();
  void backward_second();
  void backward_dense();

  [[nodiscard]] const float* parameter(int start) const { return network_.parameters_.data() + start; }
  [[nodiscard]] int rows() const { return network_.shape().outputs * samples_; }

  const ConvNetwork& network_;
  Winograd winograd_;
  int samples_ = 0;
  const float* inputs_ = nullptr;
  Floats windows_;  ///< Three neighbours on the dense layer's line, and a one for the bias
  Floats first_;
  Floats first_points_;
  Floats second_points_;
  Floats second_;
  Floats by_tap_;  ///< Each row's product with each tap of a filter
  Floats outputs_;
  Floats first_gradient_;
  Floats second_gradient_;
  Floats filter_gradient_;  ///< At Winograd's points
  Floats gradient_;
};

}  // namespace heavyspot::learn
