#pragma once

#include <algorithm>

#include "chart/known_charts.h"
#include "chart/trace/tracing.h"
#include "core/units.h"

namespace heavyspot::chart {

/// A scan of a chart whose truth is known, and the clicks of somebody with an unsteady hand.
struct DrawnChart {
  KnownChart chart;
  MarkedAxis x;
  MarkedAxis y;
  double skew_deg = 1;
  double grid_darkness = 0.85;
  double size = 1;  ///< In lines and all: 1 is 900 by 640 pixels
  std::vector<double> click_shares{0, 0.5, 1};
  unsigned seed = 1;

  [[nodiscard]] static double share_of(const MarkedAxis& axis, double value) {
    return axis.is_logarithmic ? std::log(value / axis.values[0]) / std::log(axis.values[1] / axis.values[0])
                               : (value - axis.values[0]) / (axis.values[1] - axis.values[0]);
  }

  [[nodiscard]] Pixel pixel_at(double across, double up) const {
    const double a = 780 * (across - 0.5);
    const double b = 540 * (up - 0.5);
    const double turn = radians(skew_deg);
    return size * Pixel(450.3 + a * std::cos(turn) - b * std::sin(turn),
                        320.6 - a * std::sin(turn) - b * std::cos(turn));
  }

  [[nodiscard]] Pixel on_curve(double share, double parameter) const {
    const double at = chart.x_at(share, parameter);
    return pixel_at(share_of(x, at), share_of(y, chart.value(at, parameter)));
  }

  [[nodiscard]] static std::vector<double> grid_shares(const MarkedAxis& axis) {
    std::vector<double> shares;
    for (int i = 0; i <= 10 && !axis.is_logarithmic; ++i) shares.push_back(i / 10.0);
    for (int decade = -9; decade <= 9 && axis.is_logarithmic; ++decade) {
      for (const double digit : {1, 2, 3, 4, 6, 8}) {
        const double share = share_of(axis, digit * std::pow(10, decade));
        if (share > -1e-9 && share < 1 + 1e-9) shares.push_back(share);
      }
    }
    return shares;
  }

  [[nodiscard]] Picture picture() const {
    const int width = static_cast<int>(900 * size);
    const int height = static_cast<int>(640 * size);
    std::vector<float> ink(width * height);
    const auto draw = [&](const Pixel& from, const Pixel& to, double thickness, double darkness) {
      const double x0 = from.x(), y0 = from.y(), dx = to.x() - x0, dy = to.y() - y0,
                   reach = thickness * size / 2 + 0.5;
      for (int j = std::min(y0, y0 + dy) - reach; j <= std::max(y0, y0 + dy) + reach; ++j) {
        for (int i = std::min(x0, x0 + dx) - reach; i <= std::max(x0, x0 + dx) + reach; ++i) {
          const double t =
              std::clamp(((i + 0.5 - x0) * dx + (j + 0.5 - y0) * dy) / (dx * dx + dy * dy), 0.0, 1.0);
          const double cover =
              std::min(1.0, reach - std::hypot(i + 0.5 - x0 - t * dx, j + 0.5 - y0 - t * dy));
          ink.at(j * width + i) = std::max<float>(ink[j * width + i], cover * darkness);
        }
      }
    };
    for (const double share : grid_shares(x))
      draw(pixel_at(share, 0), pixel_at(share, 1), 1.2, grid_darkness);
    for (const double share : grid_shares(y))
      draw(pixel_at(0, share), pixel_at(1, share), 1.2, grid_darkness);
    for (const double parameter : chart.parameters) {
      for (int i = 0; i < 300; ++i)
        draw(on_curve(std::pow(i / 300.0, 1.5), parameter),
             on_curve(std::pow((i + 1) / 300.0, 1.5), parameter), 2.2, 0.85);
    }
    Picture scan{width, height, std::vector<std::uint8_t>(ink.size())};
    std::minstd_rand dice(seed);
    for (std::size_t i = 0; i < ink.size(); ++i) {
      const auto roll = dice();
      const double paper = 0.08 + 0.1 * static_cast<double>(i % width) / width;
      const double noise = 0.12 * (roll % 101 + roll / 101 % 101 - 100.0) / 100;
      scan.darkness[i] =
          roll / 10201 % 700 == 0 ? 200 : 255 * std::clamp(paper + (1 - paper) * ink[i] + noise, 0.0, 1.0);
    }
    return scan;
  }

  /// Each click is up to one and a half pixels off each way.
  [[nodiscard]] Tracing tracing() const {
    std::mt19937 dice(seed);
    const auto clicked = [&](const Pixel& meant) -> Pixel {
      return meant + size * Pixel{dice() % 301 / 100.0 - 1.5, dice() % 301 / 100.0 - 1.5};
    };
    Tracing done{x, y, "p"};
    done.x.marks = {clicked(pixel_at(0, 0)), clicked(pixel_at(1, 0))};
    done.y.marks = {clicked(pixel_at(0, 0)), clicked(pixel_at(0, 1))};
    for (const double parameter : chart.parameters) {
      done.curves.push_back({parameter});
      for (const double share : click_shares)
        done.curves.back().clicks.push_back(clicked(on_curve(share, parameter)));
    }
    return done;
  }

  /// The largest error along the curves, as a share of the y axis.
  [[nodiscard]] double worst_error(const Model& model) const {
    double worst = 0;
    for (const double parameter : chart.parameters) {
      for (int i = 1; i < 100; ++i) {
        const double at = chart.x_at(i / 100.0, parameter);
        const double miss =
            share_of(y, model(Matrix{{at, parameter}})(0)) - share_of(y, chart.value(at, parameter));
        worst = std::isnan(miss) ? HUGE_VAL : std::max(worst, std::abs(miss));
      }
    }
    return worst;
  }
};

inline std::vector<DrawnChart> drawn_charts() {
  KnownChart resonance = resonance_chart();
  resonance.parameters = {0.125, 0.18, 0.25, 0.35, 0.5, 1};
  KnownChart waves = waves_chart();
  waves.parameters = {0, 0.3, 0.6};
  KnownChart friction = friction_chart();
  friction.parameters = {1e-5, 1e-4, 4e-4, 1e-3, 4e-3, 0.015, 0.05};
  return {{dynamic_factor_chart(), {"v", false, {}, {0, 50}}, {"kv", false, {}, {1, 2}}},
          {friction, {"Re", true, {}, {1e3, 1e8}}, {"f", true, {}, {0.006, 0.1}}},
          {effectiveness_chart(), {"NTU", false, {}, {0, 5}}, {"e", false, {}, {0, 1}}},
          {bearing_life_chart(), {"P", true, {}, {0.1, 100}}, {"L", true, {}, {1, 1e10}}},
          {.chart = resonance,
           .x{"r", false, {}, {0, 3}},
           .y{"gain", false, {}, {0, 5}},
           .click_shares{0, 0.33, 1}},
          {.chart = waves,
           .x{"x", false, {}, {-1, 4}},
           .y{"y", false, {}, {-2, 2}},
           .click_shares{0, 0.08, 0.18, 0.28, 0.39, 0.5, 0.6, 0.7, 0.8, 0.9, 1}}};
}

}  // namespace heavyspot::chart
