#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "report/gear_report.h"
#include "report/text_table.h"

namespace heavyspot::gear {
namespace {

Series training_history(const NetworkTrial& trial, int colour) {
  Series series{trial.network, {}, Series::Style::line, colour};
  for (std::size_t step = 1; step <= trial.history.size(); step += 1 + step / 50)
    series.points.push_back({static_cast<double>(step), trial.history[step - 1]});
  series.points.push_back({static_cast<double>(trial.steps), trial.training_error});
  if (trial.history.empty()) series.style = Series::Style::dots;
  return series;
}

/// The worst of the curves at each share of the way along them.
Series error_along_curves(const NetworkTrial& trial, const chart::Points& test, int colour) {
  const Index count = (test.inputs.col(1).array() == test.inputs(0, 1)).count();
  const Vector worst =
      trial.test_shares.reshaped(count, test.values.size() / count).cwiseAbs().rowwise().maxCoeff();
  Series series{trial.network, {}, Series::Style::line, colour};
  for (Index i = 0; i < count; ++i)
    series.points.push_back({100.0 * i / (count - 1), std::max(100 * worst(i), 1e-5)});
  return series;
}

}  // namespace

std::string text_of(const NetworkComparison& comparison) {
  TextRows table{{"Network", "Input", "Units", "Steps", "ms", "Training SSE", "Test SSE", "Worst test",
                  "Between curves"}};
  for (const NetworkTrial& trial : comparison.trials) {
    table.push_back({trial.network, trial.inputs, std::to_string(trial.units),
                     trial.steps > 0 ? std::to_string(trial.steps) : "", significant(1e3 * trial.seconds, 2),
                     fmt::format("{:.1e}", trial.training_error), fmt::format("{:.1e}", trial.test_error),
                     significant(100 * trial.worst_on_test, 2) + " %",
                     significant(100 * trial.worst_between, 2) + " %"});
  }
  return fmt::format(
      "Networks trained on {} points of the AGMA chart of Kv, and tested on {}.\n\n{}\n"
      "SSE is the sum of squared errors. The paper reports 108 steps for its RBF network on these counts of\n"
      "points, and errors under 1.4 % on a smaller set. Kv rises as the root of the speed, so the input\n"
      "matters more than the network.\n",
      comparison.training_points, comparison.test.values.size(), text_table(table, 2));
}

Json json_of(const NetworkComparison& comparison) {
  Json networks = Json::array();
  for (const NetworkTrial& trial : comparison.trials) {
    networks.push_back({{"network", trial.network},
                        {"input", trial.inputs},
                        {"units", trial.units},
                        {"steps", trial.steps},
                        {"seconds", trial.seconds},
                        {"training_sse", trial.training_error},
                        {"test_sse", trial.test_error},
                        {"worst_test_percent", 100 * trial.worst_on_test},
                        {"worst_between_percent", 100 * trial.worst_between}});
  }
  return {{"training_points", comparison.training_points},
          {"test_points", comparison.test.values.size()},
          {"networks", networks}};
}

Figure figure_of(const NetworkComparison& comparison) {
  Figure figure{"Networks on the chart of Kv", 2};
  for (const char* input : {"speed", "root of speed"}) {
    figure.panels.push_back({.title = fmt::format("Training on the {}", input),
                             .x{.label = "step", .logarithmic = true},
                             .y{.label = "sum of squared errors", .logarithmic = true}});
    figure.panels.push_back({.title = fmt::format("Test, on the {}", input),
                             .x{.label = "% of the way along the curves"},
                             .y{.label = "worst error, %", .least = 1e-5, .most = 10, .logarithmic = true}});
  }
  std::vector<std::string> networks;
  for (const NetworkTrial& trial : comparison.trials) {
    if (std::ranges::count(networks, trial.network) == 0) networks.push_back(trial.network);
    const int colour = static_cast<int>(std::ranges::find(networks, trial.network) - networks.begin());
    const std::size_t row = trial.inputs == "speed" ? 0 : 2;
    if (trial.steps > 0) figure.panels[row].series.push_back(training_history(trial, colour));
    figure.panels[row + 1].series.push_back(error_along_curves(trial, comparison.test, colour));
  }
  for (const std::size_t panel : {1, 3})
    figure.panels[panel].series.push_back(
        {"the paper's 1.4 %", {{0, 1.4}, {100, 1.4}}, Series::Style::dashed, Series::grey});
  return figure;
}

}  // namespace heavyspot::gear
