#include "learn/conv_pass.h"

#include <algorithm>
#include <numeric>

namespace heavyspot::learn {
namespace {

constexpr int window = Winograd::taps + 1;

/// Calls `action(place, tap, output)` wherever a tap of a filter joins a place on the line to an output.
template <class Action>
void for_each_tap(int length, int taps, const Action& action) {
  for (int place = 0; place < length; ++place) {
    for (int tap = 0; tap < taps; ++tap) {
      const int output = place - tap + (taps - 1) / 2;
      if (output >= 0 && output < length) action(place, tap, output);
    }
  }
}

}  // namespace

std::span<float> ConvPass::forward(std::span<const float> inputs) {
  const ConvShape& shape = network_.shape();
  inputs_ = inputs.data();
  samples_ = inputs.size() / shape.inputs;
  make_room();
  forward_dense();
  multiply({windows_.data(), rows(), window}, parameter(network_.layout().first), shape.first_filters,
           first_.data());
  rectify(first_);
  forward_second();
  forward_last();
  return outputs_;
}

std::span<float> ConvPass::backward() {
  backward_last();
  backward_second();
  rectify_gradient(first_gradient_, first_.data());
  multiply(Factor{windows_.data(), rows(), window}.transposed(), first_gradient_.data(),
           network_.shape().first_filters, &gradient_[network_.layout().first]);
  backward_dense();
  return gradient_;
}

void ConvPass::make_room() {
  const auto [inputs, length, first, second] = network_.shape();
  const int point_rows = Winograd::points * winograd_.tiles() * samples_;
  windows_.assign(rows() * window, 0);
  first_.resize(rows() * first);
  first_points_.resize(point_rows * first);
  second_points_.resize(point_rows * second);
  second_.resize(rows() * second);
  by_tap_.resize(rows() * std::max(length, Winograd::taps));
  outputs_.resize(rows());
  first_gradient_.resize(first_.size());
  second_gradient_.resize(second_.size());
  filter_gradient_.resize(Winograd::points * first * second);
  gradient_.resize(network_.layout().size);
}

void ConvPass::forward_dense() {
  const int inputs = network_.shape().inputs;
  const int length = network_.shape().outputs;
  float* line = by_tap_.data();
  for (int row = 0, place = 0; place < length; ++place) {
    const float* weights = parameter(network_.layout().dense + place * (inputs + 1));
    for (int s = 0; s < samples_; ++s, ++row) {
      line[row] = std::transform_reduce(weights, weights + inputs, inputs_ + s * inputs, weights[inputs]);
      windows_[row * window + Winograd::taps] = 1;
    }
  }
  for_each_tap(length, Winograd::taps, [&](int place, int tap, int output) {
    for (int s = 0; s < samples_; ++s)
      windows_[(output * samples_ + s) * window + tap] = line[place * samples_ + s];
  });
}

void ConvPass::forward_second() {
  const auto [inputs, length, first, second] = network_.shape();
  const int count = winograd_.tiles() * samples_;
  multiply(winograd_.to_points(), first_.data(), samples_ * first, first_points_.data());
  for (int point = 0; point < Winograd::points; ++point) {
    multiply({&first_points_[point * count * first], count, first},
             &network_.forward_filters_[point * first * second], second,
             &second_points_[point * count * second]);
  }
  multiply(winograd_.from_points(), second_points_.data(), samples_ * second, second_.data());
  add_to_rows(second_, {parameter(network_.layout().second_bias), static_cast<std::size_t>(second)});
  rectify(second_);
}

void ConvPass::forward_last() {
  const int length = network_.shape().outputs;
  multiply_rows(second_.data(), rows(), parameter(network_.layout().last), length,
                network_.shape().second_filters, by_tap_.data());
  std::ranges::fill(outputs_, *parameter(network_.layout().last_bias));
  for_each_tap(length, length, [&](int place, int tap, int output) {
    for (int s = 0; s < samples_; ++s)
      outputs_[s * length + output] += by_tap_[(place * samples_ + s) * length + tap];
  });
}

void ConvPass::backward_last() {
  const ConvLayout& layout = network_.layout();
  const int length = network_.shape().outputs;
  const int second = network_.shape().second_filters;
  gradient_[layout.last_bias] = std::reduce(outputs_.begin(), outputs_.end());
  std::ranges::fill(by_tap_, 0);
  for_each_tap(length, length, [&](int place, int tap, int output) {
    for (int s = 0; s < samples_; ++s)
      by_tap_[(place * samples_ + s) * length + tap] = outputs_[s * length + output];
  });
  const Factor by_tap{by_tap_.data(), rows(), length};
  multiply(by_tap.transposed(), second_.data(), second, &gradient_[layout.last]);
  multiply(by_tap, parameter(layout.last), second, second_gradient_.data());
  rectify_gradient(second_gradient_, second_.data());
}

// The gradients at Winograd's points take the place of the values there, which are no longer needed.
void ConvPass::backward_second() {
  const auto [inputs, length, first, second] = network_.shape();
  const int count = winograd_.tiles() * samples_;
  const float one = 1;
  multiply({&one, 1, rows(), 0, 0}, second_gradient_.data(), second,
           &gradient_[network_.layout().second_bias]);
  multiply(winograd_.from_points().transposed(), second_gradient_.data(), samples_ * second,
           second_points_.data());
  for (int point = 0; point < Winograd::points; ++point) {
    float* before = &first_points_[point * count * first];
    const float* after = &second_points_[point * count * second];
    multiply(Factor{before, count, first}.transposed(), after, second,
             &filter_gradient_[point * first * second]);
    multiply({after, count, second}, &network_.backward_filters_[point * first * second], first, before);
  }
  multiply(Winograd::filter_to_points().transposed(), filter_gradient_.data(), first * second,
           &gradient_[network_.layout().second]);
  multiply(winograd_.to_points().transposed(), first_points_.data(), samples_ * first,
           first_gradient_.data());
}

void ConvPass::backward_dense() {
  const ConvLayout& layout = network_.layout();
  const int inputs = network_.shape().inputs;
  const int length = network_.shape().outputs;
  multiply_rows(first_gradient_.data(), rows(), parameter(layout.first), Winograd::taps,
                network_.shape().first_filters, by_tap_.data());
  float* line = outputs_.data();
  std::fill_n(line, rows(), 0);
  for_each_tap(length, Winograd::taps, [&](int place, int tap, int output) {
    for (int s = 0; s < samples_; ++s)
      line[place * samples_ + s] += by_tap_[(output * samples_ + s) * Winograd::taps + tap];
  });
  std::fill_n(&gradient_[layout.dense], length * (inputs + 1), 0);
  for (int s = 0; s < samples_; ++s) {
    for (int place = 0; place < length; ++place) {
      float* weights = &gradient_[layout.dense + place * (inputs + 1)];
      const float change = line[place * samples_ + s];
#pragma omp simd
      for (int i = 0; i < inputs; ++i) weights[i] += change * inputs_[s * inputs + i];
      weights[inputs] += change;
    }
  }
}

}  // namespace heavyspot::learn
