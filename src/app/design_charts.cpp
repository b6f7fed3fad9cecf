#include "app/design_charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "chart/choice.h"
#include "core/statistics.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/chart/export.h"
#include "formats/chart/model_file.h"

namespace heavyspot::chart {
namespace {

PointsFile points_of(const Path& path, const TableOptions& options) {
  if (const std::string ending = extension_of(path);
      ending == ".png" || ending == ".jpg" || ending == ".jpeg") {
    throw BadInput(
        code::bad_file,
        fmt::format("{} is a picture: trace it on the Charts page of 'heavyspot station'", path.string()));
  }
  if (extension_of(path) != ".json") return read_points(path, options);
  const ChartFile file = read_chart_file(path);
  if (!file.tracing) return read_points(file.source, file.table);
  return {trace(*file.tracing, read_picture(file.source)).points, "traced from a picture"};
}

/// Leaving out a point says nothing of a stretch far wider than the steps, on a plain axis and a logarithmic
/// one.
Warnings gap_warnings(const Fit& fit) {
  if (fit.family.is_scattered) return {};
  for (const auto& rows : fit.family.curves) {
    const std::vector<double> x = distinct_values(fit.points.inputs(rows, fit.family.along));
    std::vector<double> steps;
    std::vector<double> log_steps;
    for (std::size_t i = 1; i < x.size(); ++i) {
      steps.push_back(x[i] - x[i - 1]);
      log_steps.push_back(x[i - 1] > 0 ? std::log(x[i] / x[i - 1]) : 1e9);
    }
    if (steps.size() < 3) continue;
    const std::size_t widest = std::ranges::max_element(steps) - steps.begin();
    if (steps[widest] < 6 * quantile(steps, 0.75) || steps[widest] < (x.back() - x.front()) / 4 ||
        (x.front() >= 0 && log_steps[widest] < 3 * median(log_steps)))
      continue;
    return {
        {code::rough_fit, fmt::format("no point lies between {} {:g} and {:g}, and the stated error does not "
                                      "cover that stretch: read points there",
                                      fit.points.input_names[fit.family.along], x[widest], x[widest + 1])}};
  }
  return {};
}

Vector typed_place(const Model& model, const std::string& typed) {
  const auto parts =
      split(typed, typed.find(';') != std::string::npos || model.inputs.size() == 1 ? ';' : ',');
  if (parts.size() != model.inputs.size()) {
    throw BadInput(code::bad_value, fmt::format("{} must give {}, with commas or semicolons between them",
                                                in_quotes(typed), list_of(model.input_names())));
  }
  Vector place(parts.size());
  std::ranges::transform(parts, place.begin(), parse_number);
  return place;
}

}  // namespace

FittedChart fit_file(const Path& path, const TableOptions& options, const Progress& progress) {
  const PointsFile file = points_of(path, options);
  FittedChart chart{fit_chart(file.points, progress), file.layout, file.warnings};
  append(chart.warnings, chart.fit.model.warnings());
  append(chart.warnings, gap_warnings(chart.fit));
  if (file.points.values.size() < few_points) {
    chart.warnings.push_back({code::rough_fit,
                              "so few points cannot both choose the fit and check it, and the true "
                              "errors may be far larger: read more"});
  }
  return chart;
}

Traced trace_file(const Path& path) {
  const ChartFile file = read_chart_file(path);
  if (!file.tracing) throw BadInput(code::missing_key, "this chart has no picture");
  return trace(*file.tracing, read_picture(file.source));
}

void save_model(const Model& model, const Path& path, Overwrite overwrite) {
  write_file(path, model_text(model), overwrite);
}

Evaluation evaluate_file(const Path& model_path, const Path& places, const TableOptions& options) {
  Evaluation done{read_model(model_path)};
  done.places = read_places(places, done.model.input_names(), options);
  done.values = done.model(done.places);
  done.warnings = done.model.warnings();
  if (const Index outside = done.values.array().isNaN().count(); outside > 0) {
    done.warnings.push_back(
        {code::outside_chart, fmt::format("{} of {} rows are outside the chart, which has values {}", outside,
                                          done.values.size(), domain_words(done.model))});
  }
  return done;
}

Evaluation evaluate_typed(const Model& model, const std::vector<std::string>& places) {
  Evaluation done{model, Matrix(places.size(), model.inputs.size()), {}, model.warnings()};
  for (Index i = 0; i < std::ssize(places); ++i) done.places.row(i) = typed_place(model, places[i]);
  done.values = model(done.places);
  for (Index i = 0; i < done.values.size(); ++i) {
    if (!std::isnan(done.values(i))) continue;
    throw CannotAnswer(code::out_of_range,
                       fmt::format("{} is outside the chart, which has values {}",
                                   model.place_words(done.places.row(i)), domain_words(model)));
  }
  return done;
}

void export_model(const Model& model, const Path& path, Overwrite overwrite) {
  const std::string ending = extension_of(path);
  if (ending == ".c") return write_file(path, as_c(model), overwrite);
  if (ending == ".py") return write_file(path, as_python(model), overwrite);
  if (ending == ".txt") return write_file(path, as_cell_formula(model), overwrite);
  if (ending == ".json") return save_model(model, path, overwrite);
  if (ending != ".xlsx") {
    throw BadInput(code::bad_value,
                   fmt::format("cannot export to '{}': end the name in .c, .py, .xlsx, or .txt for "
                               "one cell's formula",
                               path.string()));
  }
  NewFile file(path, overwrite);
  write_workbook(model, file.draft());
  file.finish();
}

}  // namespace heavyspot::chart
