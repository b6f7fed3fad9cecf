#pragma once

#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "chart/fit.h"

namespace heavyspot::chart {

/// A family of curves with a formula.
struct KnownChart {
  std::string name;
  std::function<double(double x, double parameter)> value;
  std::function<double(double share, double parameter)> x_at;  ///< From a curve's start, 0, to its end, 1
  std::vector<double> parameters;
  int count = 21;

  /// With noise as a share of each value.
  [[nodiscard]] Points points(double noise = 0) const {
    const Index rows = count * std::ssize(parameters);
    Points all{{"x", "p"}, "y", Matrix(rows, 2), Vector(rows)};
    std::mt19937 dice(1);
    std::normal_distribution<double> normal;
    for (Index row = 0; row < rows; ++row) {
      const double parameter = parameters[row / count];
      const double x = x_at(static_cast<double>(row % count) / (count - 1), parameter);
      all.inputs.row(row) << x, parameter;
      all.values(row) = value(x, parameter) * (1 + noise * normal(dice));
    }
    return all;
  }

  /// The largest error, in the model's own terms, on the curves or `across` of the way to the next.
  [[nodiscard]] double worst_error(const Model& model, double across) const {
    double worst = 0;
    for (std::size_t c = 0; c + (across > 0 ? 1 : 0) < parameters.size(); ++c) {
      const double parameter =
          across > 0 ? std::lerp(parameters[c], parameters[c + 1], across) : parameters[c];
      Matrix places(100, 2);
      Vector truth(100);
      for (int i = 0; i < 100; ++i) {
        places.row(i) << x_at(std::pow((i + 1) / 101.0, 1.5), parameter), parameter;
        truth(i) = value(places(i, 0), parameter);
      }
      worst = std::max(
          worst,
          error_shares(model.unbounded(places), truth, model.accuracy.full_scale).cwiseAbs().maxCoeff());
    }
    return worst;
  }
};

inline auto evenly(double from, double to) {
  return [=](double share, double) { return std::lerp(from, to, share); };
}
inline auto by_decades(double from, double to) {
  return [=](double share, double) { return from * std::pow(to / from, share); };
}

inline KnownChart dynamic_factor_chart() {
  const auto b = [](double c) { return 0.25 * std::cbrt((c - 5) * (c - 5)); };
  const auto a = [=](double c) { return 50 + 56 * (1 - b(c)); };
  return {"dynamic factor",
          [=](double v, double c) { return std::pow(1 + std::sqrt(200 * v) / a(c), b(c)); },
          [=](double share, double c) { return share * std::pow(a(c) + 14 - c, 2) / 200; },
          {6, 7, 8, 9, 10, 11, 12}};
}

/// Colebrook's friction factor against Reynolds number and roughness.
inline KnownChart friction_chart() {
  const auto friction = [](double reynolds, double roughness) {
    double root = 7;
    for (int i = 0; i < 40; ++i) root = -2 * std::log10(roughness / 3.7 + 2.51 * root / reynolds);
    return 1 / (root * root);
  };
  return {"friction", friction, by_decades(4e3, 1e8), {1e-6, 1e-5, 5e-5, 2e-4, 1e-3, 4e-3, 0.015, 0.05}};
}

inline KnownChart resonance_chart() {
  return {"resonance",
          [](double r, double zeta) { return 1 / std::hypot(1 - r * r, 2 * zeta * r); },
          evenly(0, 3),
          {0.05, 0.1, 0.15, 0.25, 0.5, 1},
          31};
}

inline KnownChart bearing_life_chart() {
  return {"life",
          [](double load, double speed) { return std::pow(30 / load, 10.0 / 3) * 1e6 / (60 * speed); },
          by_decades(0.5, 30),
          {10, 100, 1000, 10000},
          9};
}

/// Of a counterflow heat exchanger.
inline KnownChart effectiveness_chart() {
  const auto effectiveness = [](double units, double ratio) {
    const double fall = std::exp(-units * (1 - ratio));
    return ratio == 1 ? units / (1 + units) : (1 - fall) / (1 - ratio * fall);
  };
  return {"effectiveness", effectiveness, evenly(0, 5), {0, 0.25, 0.5, 0.75, 1}, 11};
}

inline KnownChart waves_chart() {
  return {"waves",
          [](double x, double p) { return std::exp(-p * x) * std::sin(3 * x + p); },
          evenly(-1, 4),
          {0, 0.2, 0.4, 0.6, 0.8, 1},
          25};
}

/// Falls to a floor, with a corner where it meets it.
inline KnownChart fatigue_chart() {
  return {
      "fatigue",
      [](double cycles, double hardness) { return hardness * std::pow(std::min(cycles, 1e6) / 1e6, -0.1); },
      by_decades(1e3, 1e9),
      {160, 250, 400},
      13};
}

}  // namespace heavyspot::chart
