#include "cli/chart_commands.h"

#include <fmt/core.h>

#include <memory>

#include "app/design_charts.h"
#include "core/text.h"
#include "core/units.h"
#include "formats/chart/model_file.h"

namespace heavyspot {
namespace {

chart::TableOptions chart_table_options(const Arguments& arguments) {
  const auto items = [&](const char* flag) {
    if (!arguments.has(flag)) return std::vector<std::string_view>();
    return split(arguments.at(flag), arguments.at(flag).find(';') == std::string::npos ? ',' : ';');
  };
  chart::TableOptions options{arguments.find("--sheet", [](const std::string& text) { return text; })};
  for (const std::string_view name : items("--columns")) options.columns.emplace_back(name);
  for (const std::string_view value : items("--curves"))
    options.curves.push_back(at_place("--curves", [&] { return parse_number(value); }));
  return options;
}

Reply run_chart_fit(const Arguments& arguments, const Progress& progress) {
  const auto fitted = std::make_shared<const chart::FittedChart>(
      chart::fit_file(arguments.at("POINTS"), chart_table_options(arguments), progress));
  std::string saved = "\nAdd --output MODEL.json to keep it.\n";
  if (arguments.has("--output")) {
    chart::save_model(fitted->fit.model, arguments.at("--output"), arguments.overwrite());
    saved = fmt::format("\nSaved as {}.\n", arguments.at("--output"));
  }
  return {[=] { return text_of(*fitted) + saved; }, [=] { return json_of(*fitted); }, fitted->warnings,
          [=] { return figure_of(*fitted); }, [=] { return csv_of(*fitted); }};
}

Reply run_chart_eval(const Arguments& arguments, const Progress& /*progress*/) {
  if (arguments.has("QUERIES") == arguments.has("--at"))
    throw BadInput(code::missing_key, "give either a table of places, or --at \"10, 8\"");
  const auto done = std::make_shared<const chart::Evaluation>(
      arguments.has("--at")
          ? chart::evaluate_typed(chart::read_model(arguments.at("MODEL")), arguments.values.at("--at"))
          : chart::evaluate_file(arguments.at("MODEL"), arguments.at("QUERIES"),
                                 chart_table_options(arguments)));
  return {.text = [=] { return text_of(*done); },
          .json = [=] { return json_of(*done); },
          .warnings = done->warnings,
          .csv = [=] { return csv_of(*done); }};
}

Reply run_chart_export(const Arguments& arguments, const Progress& /*progress*/) {
  const chart::Model model = chart::read_model(arguments.at("MODEL"));
  const std::string& path = arguments.at("--output");
  chart::export_model(model, path, arguments.overwrite());
  return {[=] { return fmt::format("Wrote {}.\n", path); },
          [=] {
            return Json{{"output", path}};
          },
          model.warnings()};
}

}  // namespace

std::vector<Command> chart_commands() {
  const Option model{"MODEL", "From chart fit", Option::Kind::required};
  const Option sheet{"--sheet", "Of a workbook. Default: the first"};
  const Option columns{"--columns", "Those to use, in order, by heading or number: \"speed, accuracy, kv\""};
  return {
      {.name = "chart fit",
       .summary = "Turn points read off a design chart into a function, and measure its error",
       .example = "examples/charts/friction.csv --output friction.json --plot friction.png",
       .options = {{"POINTS", "A table, CSV or xlsx, or the chart.json of a traced picture",
                    Option::Kind::required},
                   {"--output", "Where to save the model, as JSON"},
                   columns,
                   {"--curves", "The curves' parameters, where the headings do not give them: \"6, 7, 8\""},
                   sheet},
       .plots = true,
       .tabulates = true,
       .run = run_chart_fit},
      {.name = "chart eval",
       .summary = "Values from a fitted chart",
       .example = "friction.json --at \"1e5, 0.001\"",
       .options = {model,
                   {"QUERIES", "A table with a column for each input"},
                   {"--at", "One place, such as \"10, 8\"; repeats", Option::Kind::repeated},
                   columns,
                   sheet},
       .tabulates = true,
       .run = run_chart_eval},
      {.name = "chart export",
       .summary = "A fitted chart as C, Python or a spreadsheet formula",
       .example = "friction.json --output friction.py",
       .options = {model,
                   {"--output", "FILE.c, .py, .xlsx, or .txt for one cell's formula",
                    Option::Kind::required}},
       .run = run_chart_export}};
}

}  // namespace heavyspot
