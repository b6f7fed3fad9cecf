#pragma once

#include <string>
#include <vector>

#include "chart/model.h"

// What the exports share: a model's arithmetic as text.
namespace heavyspot::chart {

/// How a language writes each function, with {} for the arguments.
struct Syntax {
  std::string abs;
  std::string log;
  std::string exp;
  std::string pow;
};

/// With every digit that matters, and in brackets if it is negative.
[[nodiscard]] std::string literal(double value);

/// What the network sees of `variable`.
[[nodiscard]] std::string scaled_formula(const Syntax& syntax, const Scaling& scaling,
                                         const std::string& variable);
/// A unit's response, from each scaled input less the unit's centre.
[[nodiscard]] std::string response_formula(const Syntax& syntax, const learn::Kernels& kernels,
                                           const std::vector<std::string>& differences);
/// The chart's value, from the sum of the weighted responses.
[[nodiscard]] std::string value_formula(const Syntax& syntax, const Model& model, const std::string& sum);
/// The three comparisons that put `x` in a band, from the sums over its curves of share, share × start and
/// share × end.
[[nodiscard]] std::vector<std::string> band_conditions(const Syntax& syntax, const std::string& x,
                                                       const std::string& total, const std::string& start,
                                                       const std::string& end);

/// A few places inside the chart, for an export to check itself on.
[[nodiscard]] Matrix check_places(const Model& model);

/// What the function is, and its error, a sentence each.
[[nodiscard]] std::vector<std::string> description_of(const Model& model);

}  // namespace heavyspot::chart
