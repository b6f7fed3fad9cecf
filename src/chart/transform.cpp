#include "chart/transform.h"

#include <fmt/core.h>

#include <cmath>

#include "chart/points.h"

namespace heavyspot::chart {

Vector Transform::operator()(const Vector& values) const {
  if (power == 1) return values;
  const auto distance = (values.array() - origin).abs();
  if (power == 0.5) return distance.sqrt();
  return distance.unaryExpr([this](double x) { return power == 0 ? std::log(x) : std::pow(x, power); });
}

Vector Transform::undo(const Vector& images) const {
  if (power == 1) return images;
  return images.unaryExpr([this](double image) {
    return origin + (power == 0 ? std::exp(image) : image > 0 ? std::pow(image, 1 / power) : NAN);
  });
}

double Transform::log_stretch(const Vector& values) const {
  return power == 1 ? 0 : (power - 1) * (values.array() - origin).abs().log().sum();
}

std::string Transform::words(const std::string& name) const {
  if (power == 1) return name;
  const std::string base =
      origin == 0 ? fmt::format("({})", name)
                  : fmt::format("|{} {} {:.4g}|", name, origin > 0 ? '-' : '+', std::abs(origin));
  return power == 0 ? "ln" + base : fmt::format("{}^{:.3g}", base, power);
}

std::vector<Transform> input_transforms(const Vector& values, std::optional<double> first_step) {
  const std::vector<double> sorted = distinct_values(values);
  std::vector<Transform> all{{}};
  if (sorted.size() < 3) return all;
  const double least = sorted.front();
  const double span = sorted.back() - least;
  if (least > 0) all.insert(all.end(), {{0}, {-1}, {-0.5}});
  if (least >= 0) all.insert(all.end(), {{0.5}, {2}});
  if (least == 0) all.insert(all.end(), {{0.25}, {1.0 / 3}});
  if (sorted.back() < 0) all.push_back({0});
  if (first_step && least != 0) all.push_back({0.5, least});
  if (first_step) all.push_back({0.5, sorted.back()});
  // A logarithm from just outside the chart suits one that starts at zero and then spans decades.
  all.insert(all.end(), {{0, least - 0.2 * span}, {0, sorted.back() + 0.1 * span}});
  const double step = first_step.value_or(sorted[1] - least);
  if (step > 0 && step < 0.1 * span && (least <= 0 || step < least / 4)) all.push_back({0, least - step});
  return all;
}

std::vector<Transform> output_transforms(const Vector& values) {
  if (values.minCoeff() <= 0 || values.minCoeff() == values.maxCoeff()) return {{}};
  return {{}, {0}, {0.5}, {-0.5}, {-1}, {2}, {-2}};
}

}  // namespace heavyspot::chart
