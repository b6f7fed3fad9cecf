#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/conventions.h"
#include "core/errors.h"
#include "core/matrix.h"

namespace heavyspot {

/// One thing that the weights must cancel.
struct Row {
  enum class Kind { vibration, plane_unbalance, mode_unbalance };

  Kind kind = Kind::vibration;
  std::string name;                   ///< Of the sensor, disc, plane or mode
  std::optional<std::size_t> sensor;  ///< Index into the job's sensors, if a sensor reads this row
  std::string condition;
  std::optional<Speed> speed;
  Scale scale;
  bool has_phase = true;  ///< If not, the row is right only up to one unknown turn of all its entries
  double importance = 1;
  double largest_reading = 0;  ///< Over all runs, where the row is measured
};

/// "inboard", or "inboard, full load".
[[nodiscard]] std::string label_of(const Row& row);

/// What every balancing method ends in: residual = as_found + influence × weights, in SI and the inside
/// conventions, with runout taken out. Weights are kg at each plane's radius.
struct Sensitivity {
  std::vector<Row> rows;
  ComplexVector as_found;
  ComplexMatrix influence;  ///< Rows × planes

  /// Errors that each row has of its own. One matrix a row, or none at all: the covariance of
  /// (Re a, Im a, Re h₁, Im h₁, …), the row's as-found value and then its coefficients.
  std::vector<Matrix> row_covariance;
  /// Errors that rows share, such as a model's. Each is the change in [as_found | influence] for one
  /// standard deviation of an independent real cause.
  std::vector<ComplexMatrix> shared_errors;
  /// Whether the errors come from measured scatter rather than from a default.
  bool noise_is_measured = false;
  /// Whether `influence` comes from a model. That tells planes apart however alike they act, so none is
  /// dropped: planes that even it cannot separate share the lightest weights.
  bool is_modelled = false;

  Warnings warnings;
};

/// What each row is multiplied by before rows are compared: its importance over the typical as-found size
/// of all rows of its dimension, so that neither a unit nor a kind of sensor drowns the others. A model's
/// rows are at speeds of its own choosing, so their peak stands for that size.
[[nodiscard]] Vector row_weights(const Sensitivity& machine);

}  // namespace heavyspot
