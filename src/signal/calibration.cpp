#include "signal/calibration.h"

namespace heavyspot {
namespace {

std::optional<int> derivative_of_position(Dimension dimension) {
  if (dimension == Dimension::length) return 0;
  if (dimension == Dimension::velocity) return 1;
  if (dimension == Dimension::acceleration) return 2;
  return std::nullopt;
}

}  // namespace

std::optional<int> derivatives_between(Dimension from, Dimension to) {
  if (from == to) return 0;
  const auto start = derivative_of_position(from);
  const auto end = derivative_of_position(to);
  return start && end ? std::optional(*end - *start) : std::nullopt;
}

Calibration with_chain(Calibration calibration, const InputChain& chain) {
  if (calibration.delay_s == 0) calibration.delay_s = chain.sensor_delay_s;
  calibration.delay_s += chain.interface_delay_s;
  calibration.highpass_hz += chain.highpass_hz;
  return calibration;
}

Phasor chain_factor(const InputChain& chain, Speed speed) {
  return calibration_factor(with_chain({}, chain), Dimension::counts, speed);
}

Phasor calibration_factor(const Calibration& calibration, Dimension wanted, Speed speed) {
  // The chain multiplied the signal by e^{−sτ} s / (s + ω_c), with s = iΩ.
  const Phasor s(0, speed.si);
  const Phasor undone = std::exp(s * calibration.delay_s) * (s + two_pi * calibration.highpass_hz) / s;
  const int derivatives = derivatives_between(calibration.unit.dimension, wanted).value();
  return calibration.gain * calibration.unit.in_si * undone * std::pow(s, derivatives);
}

}  // namespace heavyspot
