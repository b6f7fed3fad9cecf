#include "chart/model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "core/text.h"

namespace heavyspot::chart {

Vector Model::operator()(const Matrix& places) const {
  constexpr Index rows_at_once = 2048;
  Vector values(places.rows());
  parallel_for((places.rows() + rows_at_once - 1) / rows_at_once, [&](std::size_t part) {
    const Index first = static_cast<Index>(part) * rows_at_once;
    const Matrix some = places.middleRows(first, std::min(rows_at_once, places.rows() - first));
    values.segment(first, some.rows()) = domain.holds(some).select(unbounded(some), NAN);
  });
  return values;
}

Matrix Model::scaled(const Matrix& places) const {
  Matrix all(places.rows(), places.cols());
  for (Index k = 0; k < places.cols(); ++k) all.col(k) = inputs[k](places.col(k));
  return all;
}

std::vector<std::string> Model::input_names() const {
  std::vector<std::string> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &Scaling::name);
  return names;
}

std::string Model::place_words(const Vector& place) const {
  std::string words;
  for (Index k = 0; k < place.size(); ++k)
    words += fmt::format("{}{} {:.5g}", k > 0 ? ", " : "", inputs[k].name, place(k));
  return words;
}

Warnings Model::warnings() const {
  Warnings all;
  const auto missed = [&](const HeldOutError& error) {
    return fmt::format("missed by {} % at {}", significant(100 * error.worst, 2),
                       place_words(error.worst_at));
  };
  if (accuracy.points.worst > 0.02) {
    all.push_back(
        {code::rough_fit, fmt::format("a point left out of the fit is {}: check it for a slip, or read "
                                      "more points near it",
                                      missed(accuracy.points))});
  }
  if (accuracy.curves && accuracy.curves->worst > std::max(0.05, 2 * accuracy.points.worst)) {
    all.push_back({code::curves_far_apart,
                   fmt::format("a curve left out of the fit is {}: trust values on the curves, or add curves "
                               "between them",
                               missed(*accuracy.curves))});
  }
  if (accuracy.curves && accuracy.overshoot > std::max(0.01, accuracy.curves->worst)) {
    all.push_back(
        {code::curves_far_apart,
         fmt::format("between two curves the fit swings {} % beyond both: check each curve's parameter, "
                     "and trust values on the curves",
                     significant(100 * accuracy.overshoot, 2))});
  }
  const Band& band = domain.bands.front();
  if (!accuracy.curves && band.curves.size() == 2) {
    all.push_back(
        {code::curves_far_apart, "with two curves, nothing can check the values between them: add a third"});
  }
  return all;
}

}  // namespace heavyspot::chart
