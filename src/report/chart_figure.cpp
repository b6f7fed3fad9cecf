#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "report/chart_report.h"

namespace heavyspot::chart {
namespace {

constexpr std::size_t most_curves_drawn = 12;
constexpr std::size_t most_rings_a_curve = 30;
constexpr std::size_t most_dots = 2000;

/// Logarithmic if the values span decades and crowd at the low end.
Axis axis_for(const std::string& name, const Vector& values) {
  const double middle = median(std::vector<double>(values.begin(), values.end()));
  return {.label = name,
          .logarithmic = values.minCoeff() > 0 && values.maxCoeff() > 30 * values.minCoeff() &&
                         middle < 0.2 * values.maxCoeff()};
}

/// Between two places, with the steps crowded at the start, where cusps are.
Series fitted_line(const Model& model, Index along, const Vector& start, double end, const Axis& axis) {
  constexpr int steps = 200;
  Matrix places = start.transpose().replicate(steps + 1, 1);
  for (int i = 1; i <= steps; ++i) {
    const double share = static_cast<double>(i) / steps;
    places(i, along) = axis.logarithmic ? start(along) * std::pow(end / start(along), share)
                                        : std::lerp(start(along), end, std::pow(share, 1.5));
  }
  const Vector values = model(places);
  Series line;
  for (int i = 0; i <= steps; ++i) line.points.push_back({places(i, along), values(i)});
  return line;
}

Series dots_at(const std::vector<Index>& rows, const Vector& x, const Vector& y, Series::Style style,
               int colour) {
  Series dots{"", {}, style, colour};
  for (std::size_t i = 0; i < rows.size(); i += 1 + rows.size() / most_dots) {
    if (std::isfinite(y(rows[i]))) dots.points.push_back({x(rows[i]), y(rows[i])});
  }
  return dots;
}

void draw_curves(const Fit& fit, Panel& overlay, Panel& errors) {
  const auto& [along, across, curves, is_scattered] = fit.family;
  const Matrix& inputs = fit.points.inputs;
  const std::size_t stride = (curves.size() + most_curves_drawn - 1) / most_curves_drawn;
  for (std::size_t c = 0; c < curves.size(); c += stride) {
    const std::vector<Index>& rows = curves[c];
    const int colour = static_cast<int>(c / stride);
    const Vector start = inputs.row(rows.front());
    Series line = fitted_line(fit.model, along, start, inputs(rows.back(), along), overlay.x);
    line.colour = colour;
    for (const Index k : across)
      line.label +=
          fmt::format("{}{} {:.4g}", line.label.empty() ? "" : ", ", fit.model.inputs[k].name, start(k));
    overlay.series.push_back(std::move(line));
    overlay.series.push_back(
        dots_at(rows, inputs.col(along), fit.points.values,
                rows.size() > most_rings_a_curve ? Series::Style::dots : Series::Style::rings, colour));
    errors.series.push_back(
        dots_at(rows, inputs.col(along), 100 * fit.curve_errors, Series::Style::line, colour));
    if (across.size() != 1 || c + 1 == curves.size()) continue;
    Series between =
        fitted_line(fit.model, along, (start + inputs.row(curves[c + 1].front()).transpose()) / 2,
                    (inputs(rows.back(), along) + inputs(curves[c + 1].back(), along)) / 2, overlay.x);
    overlay.series.push_back({"", std::move(between.points), Series::Style::dashed, Series::grey});
  }
}

}  // namespace

Figure figure_of(const FittedChart& chart) {
  const Fit& fit = chart.fit;
  const Index along = fit.family.along;
  const Axis x = axis_for(fit.model.inputs[along].name, fit.points.inputs.col(along));
  const Axis y = axis_for(fit.model.output.name, fit.points.values);
  Panel overlay{.title = fit.family.across.size() == 1 && !fit.family.is_scattered
                             ? "The points, and the fit on the curves and halfway between"
                             : "The points and the fit",
                .x = x,
                .y = y};
  Panel errors{.title = fit.model.accuracy.curves
                            ? "Errors with each point (dots) and each curve (lines) left out"
                            : "Errors with each point left out",
               .x = x,
               .y{.label = fit.model.accuracy.full_scale ? "% of full scale" : "% of the value"}};
  const std::vector<Index> rows = spread_rows(fit.family, most_dots / 2);
  errors.series.push_back(
      dots_at(rows, fit.points.inputs.col(along), 100 * fit.point_errors, Series::Style::dots, Series::grey));
  if (fit.family.is_scattered) {
    overlay.x = y;
    overlay.y.label = "fitted";
    overlay.series.push_back(
        dots_at(rows, fit.points.values, fit.model(fit.points.inputs), Series::Style::dots, 0));
  } else {
    draw_curves(fit, overlay, errors);
  }
  Index worst = 0;
  fit.point_errors.cwiseAbs().maxCoeff(&worst);
  errors.marks.push_back({{fit.points.inputs(worst, along), 100 * fit.point_errors(worst)}, "worst point"});
  return {fmt::format("{} from {}", fit.model.output.name, fmt::join(fit.model.input_names(), ", ")),
          1,
          {overlay, errors}};
}

}  // namespace heavyspot::chart
