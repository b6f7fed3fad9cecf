#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "chart/search.h"

namespace heavyspot::chart {

/// A model with a unit on every point, and what leaving points and curves out says of it.
struct Validated {
  Settings settings;
  Model model;          ///< With no domain or accuracy yet
  Vector point_errors;  ///< Signed shares, with the points at each x left out; at a curve's ends, with it
                        ///< left in
  Vector curve_errors;  ///< Likewise with its whole curve left out; NaN where that would be to extrapolate
  double doubt = HUGE_VAL;  ///< The errors as one logarithm, to choose between fits
};

/// Weights cancel one another, and larger ones than this would be spoilt by the 15 digits of a spreadsheet.
inline constexpr double largest_weight = 1e9;

class Validator {
 public:
  /// Errors are shares of `full_scale`, or else of the values.
  Validator(const Search& search, const Points& points, std::optional<double> full_scale);

  [[nodiscard]] Validated operator()(const Settings& settings) const;

  /// Places where no point shows how a fit behaves: halfway along each step of a curve, and halfway across to
  /// the next curve.
  [[nodiscard]] const Matrix& gaps() const { return gaps_; }
  /// The most that `model` strays, halfway between two curves, beyond both.
  [[nodiscard]] double overshoot(const Model& model) const;

 private:
  /// Points that are left out together.
  struct Fold {
    enum class Kind { ends, inner_curve, outer_curve };
    Kind kind{};
    std::vector<Index> rows;
    Eigen::Array<bool, Eigen::Dynamic, 1> counts;  ///< Whether each is a fair test
  };

  void add_folds();
  void add_gaps();

  const Search& search_;
  const Points& points_;
  Family family_;
  std::optional<double> full_scale_;
  std::vector<Fold> folds_;
  Matrix gaps_;
  std::array<Matrix, 2> sides_;  ///< Of the gaps between curves, which come last
};

/// `fitted` − `values`, as shares of `full_scale` or else of the values. Very large where `fitted` is NaN.
[[nodiscard]] Vector error_shares(const Vector& fitted, const Vector& values,
                                  std::optional<double> full_scale);

/// Of the `errors` that are not NaN, if there are any.
[[nodiscard]] std::optional<HeldOutError> summarise(const Vector& errors, const Matrix& places);

}  // namespace heavyspot::chart
