#pragma once

#include "views/diagnosis.h"

namespace heavyspot::views {

/// One signal's order spectrum, through a Hann window.
struct OrderLines {
  const Lines& lines;
  double step = 0;
  double first = 1;       ///< Where 1X lies: off 1 if the speed was only given
  double half_width = 0;  ///< Of the band that an order's power is summed in, for each order
  double lowest = 0;      ///< The order from which `rms` counts

  /// The amplitude that the power near an order amounts to, less that of the noise and other tones about it.
  [[nodiscard]] double amplitude(double order) const;

  [[nodiscard]] bool is_between_orders(const Peak& peak) const;
  [[nodiscard]] double rms() const;
};

[[nodiscard]] Sign share_sign(const OrderLines& orders);
[[nodiscard]] Sign harmonics_sign(const OrderLines& orders);
/// The highest tone that is no whole order.
[[nodiscard]] Sign other_tone_sign(const OrderLines& orders, Speed speed);
[[nodiscard]] Sign phase_sign(const Subject& subject, std::size_t signal);
[[nodiscard]] Sign resonance_sign(const Subject& subject, std::size_t signal, Speed speed,
                                  const Background& background);
/// Absent unless a sweep shows the signal at slow roll.
[[nodiscard]] std::optional<Sign> runout_sign(const Subject& subject, std::size_t signal, double first_order,
                                              const Background& background);

}  // namespace heavyspot::views
