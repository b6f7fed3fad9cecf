#include "report/chart_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "formats/chart/model_file.h"
#include "report/text_table.h"

namespace heavyspot::chart {
namespace {

std::string percent_words(double share) { return significant(100 * share, 2) + " %"; }

std::string kernel_name(const Fit& fit, std::size_t input) {
  return learn::kernel_names[static_cast<std::size_t>(fit.settings.kernels[input])];
}

template <class Number>
std::string extent_words(const Band& band, const Number& number, const char* pattern) {
  std::vector<double> values(band.curves.size());
  std::ranges::transform(band.curves, values.begin(), number);
  const auto [least, most] = std::ranges::minmax(values);
  return least == most ? fmt::format("{:.4g}", least) : fmt::format(fmt::runtime(pattern), least, most);
}

std::string errors_text(const Model& model) {
  const Accuracy& accuracy = model.accuracy;
  TextRows table{{"Left out of the fit", "Worst at", "Worst", "Rms"}};
  const auto add = [&](const char* what, const HeldOutError& error) {
    table.push_back(
        {what, model.place_words(error.worst_at), percent_words(error.worst), percent_words(error.rms)});
  };
  add("Each point", accuracy.points);
  if (accuracy.curves) add("Each inner curve", *accuracy.curves);
  std::string text = fmt::format(
      "Errors, as a share of {}:\n{}",
      accuracy.full_scale ? fmt::format("the full scale of {:.4g}", *accuracy.full_scale) : "the value",
      text_table(table, 2));
  if (accuracy.curves) text += "Leaving a curve out doubles the gap, so between the curves expect less.\n";
  if (accuracy.overshoot > std::max(accuracy.points.worst, 1e-4))
    text += fmt::format("Between two curves the fit goes up to {} beyond both.\n",
                        percent_words(accuracy.overshoot));
  return text;
}

}  // namespace

std::string domain_words(const Model& model) {
  if (model.domain.bands.size() > 1) return "within the outline of its points";
  const Band& band = model.domain.bands.front();
  std::string words = "for ";
  for (std::size_t k = 0; k < band.across.size(); ++k) {
    words += fmt::format(
        "{} {}, ", model.inputs[band.across[k]].name,
        extent_words(
            band, [&](const CurveEnds& curve) { return curve.hats[k].at; }, "from {:.4g} to {:.4g}"));
  }
  constexpr const char* varying = "between {:.4g} and {:.4g}";
  return words + fmt::format("{}{} from {} to {}", band.across.empty() ? "" : "and ",
                             model.inputs[band.along].name, extent_words(band, &CurveEnds::start, varying),
                             extent_words(band, &CurveEnds::end, varying));
}

std::string text_of(const FittedChart& chart) {
  const Fit& fit = chart.fit;
  const Model& model = fit.model;
  const std::size_t curves = fit.family.curves.size();
  TextRows choices{{"Axis", "Fitted as", "Kernel"}};
  for (std::size_t k = 0; k < model.inputs.size(); ++k)
    choices.push_back(
        {model.inputs[k].name, model.inputs[k].transform.words(model.inputs[k].name), kernel_name(fit, k)});
  choices.push_back({model.output.name, model.output.transform.words(model.output.name)});
  return fmt::format(
      "{} from {}: {} points {}, {}.\nIt has values {}.\n\n{}\nThe function has {} radial units:\n{}",
      in_quotes(model.output.name), list_of(model.input_names()), fit.points.values.size(),
      fit.family.is_scattered ? "on no curves" : fmt::format("on {} curve{}", curves, curves == 1 ? "" : "s"),
      chart.layout, domain_words(model), errors_text(model), model.network.weights.size(),
      text_table(choices, 3));
}

Json json_of(const FittedChart& chart) {
  const Fit& fit = chart.fit;
  const auto axis_json = [](const Scaling& scaling) {
    return Json{
        {"name", scaling.name}, {"power", scaling.transform.power}, {"origin", scaling.transform.origin}};
  };
  Json inputs = Json::array();
  for (std::size_t k = 0; k < fit.model.inputs.size(); ++k) {
    inputs.push_back(axis_json(fit.model.inputs[k]));
    inputs.back().update(
        {{"kernel", kernel_name(fit, k)}, {"width", 1 / std::abs(fit.model.inputs[k].scale)}});
  }
  return {{"points", fit.points.values.size()},
          {"points_fitted", fit.points_fitted},
          {"curves", fit.family.is_scattered ? 0 : fit.family.curves.size()},
          {"inputs", inputs},
          {"output", axis_json(fit.model.output)},
          {"smoothing", std::pow(10, fit.settings.log10_ridge)},
          {"units", fit.model.network.weights.size()},
          {"accuracy", accuracy_json(fit.model.accuracy)}};
}

CsvTable csv_of(const FittedChart& chart) {
  const Fit& fit = chart.fit;
  CsvTable table = csv_of(Evaluation{fit.model, fit.points.inputs, fit.points.values});
  table.header.insert(table.header.end(), {"fitted", "point_left_out_percent", "curve_left_out_percent"});
  const Vector fitted = fit.model(fit.points.inputs);
  for (Index i = 0; i < fitted.size(); ++i)
    table.rows[i].insert(table.rows[i].end(),
                         {fitted(i), 100 * fit.point_errors(i), 100 * fit.curve_errors(i)});
  return table;
}

std::string text_of(const Evaluation& evaluation) {
  TextRows table{evaluation.model.input_names()};
  table[0].push_back(evaluation.model.output.name);
  constexpr Index most_rows = 1000;
  for (Index i = 0; i < std::min(evaluation.values.size(), most_rows); ++i) {
    auto& row = table.emplace_back();
    for (const double input : evaluation.places.row(i)) row.push_back(fmt::format("{:.8g}", input));
    row.push_back(std::isnan(evaluation.values(i)) ? "outside" : significant(evaluation.values(i), 6));
  }
  const Index more = evaluation.values.size() - most_rows;
  return text_table(table, 0) +
         (more > 0 ? fmt::format("There are {} more rows: --csv and --json give them all.\n", more) : "");
}

Json json_of(const Evaluation& evaluation) {
  Json values = Json::array();
  for (const double value : evaluation.values) values.push_back(std::isnan(value) ? Json() : Json(value));
  Json json;
  json["values"] = std::move(values);
  return json;
}

CsvTable csv_of(const Evaluation& evaluation) {
  CsvTable table{evaluation.model.input_names()};
  table.header.push_back(evaluation.model.output.name);
  for (Index i = 0; i < evaluation.values.size(); ++i) {
    const auto place = evaluation.places.row(i);
    table.rows.emplace_back(place.begin(), place.end()).emplace_back(evaluation.values(i));
  }
  return table;
}

}  // namespace heavyspot::chart
