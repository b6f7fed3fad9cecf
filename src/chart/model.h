#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chart/domain.h"
#include "chart/transform.h"
#include "core/errors.h"
#include "learn/radial_network.h"

namespace heavyspot::chart {

/// The network sees (transform(value) − offset) × scale.
struct Scaling {
  std::string name;
  Transform transform;
  double offset = 0;
  double scale = 1;

  [[nodiscard]] Vector operator()(const Vector& values) const {
    return (transform(values).array() - offset) * scale;
  }
  [[nodiscard]] Vector undo(const Vector& scaled) const {
    return transform.undo(scaled.array() / scale + offset);
  }
};

/// Errors at points that a fit had not seen, as shares.
struct HeldOutError {
  double rms = 0;
  double worst = 0;
  Vector worst_at;
};

struct Accuracy {
  /// Errors are shares of this, the range of the values; or if it is absent, of each value itself.
  std::optional<double> full_scale;
  HeldOutError points;                 ///< Each point left out in turn
  std::optional<HeldOutError> curves;  ///< Each inner curve left out in turn, if there is one
  double overshoot = 0;                ///< The most that the fit strays, between two curves, beyond both
};

/// A chart as a function.
struct Model {
  std::vector<Scaling> inputs;
  Scaling output;
  learn::RadialNetwork network;
  Domain domain;
  Accuracy accuracy;

  /// A value for each row of `places`; NaN outside the chart.
  [[nodiscard]] Vector operator()(const Matrix& places) const;
  /// With no regard to the domain.
  [[nodiscard]] Vector unbounded(const Matrix& places) const { return output.undo(network(scaled(places))); }
  [[nodiscard]] Matrix scaled(const Matrix& places) const;

  [[nodiscard]] std::vector<std::string> input_names() const;
  /// "speed 10, accuracy 8"
  [[nodiscard]] std::string place_words(const Vector& place) const;
  /// What anyone who uses its values should know.
  [[nodiscard]] Warnings warnings() const;
};

}  // namespace heavyspot::chart

namespace heavyspot::code {
inline constexpr Code rough_fit{"rough-fit"};
inline constexpr Code curves_far_apart{"curves-far-apart"};
inline constexpr Code outside_chart{"outside-chart"};
}  // namespace heavyspot::code
