#include "report/udl_reproduction.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/statistics.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

std::vector<std::string> score_cells(const UdlReproduction::Score& score) {
  const std::vector<double>& all = score.reductions;
  if (all.empty()) return {score.method, std::to_string(score.runs), "refused", "", ""};
  const auto [least, most] = std::ranges::minmax(all);
  const auto worse = std::ranges::count_if(all, [](double reduction) { return reduction < 0; });
  return {score.method, std::to_string(score.runs),
          fmt::format("{:.1f} %", 50 * (quantile(all, 0.4999) + quantile(all, 0.5))),
          all.size() > 1 ? fmt::format("{:.1f} to {:.1f} %", 100 * least, 100 * most) : "",
          all.size() > 1 ? fmt::format("{} of {}", worse, all.size()) : ""};
}

}  // namespace

std::string text_of(const UdlReproduction& reproduction) {
  std::string text = "The fall in 1X vibration over the probes of a simulated rig. Below zero it rose.\n";
  for (const auto& [title, scores] : reproduction.rigs) {
    TextRows table{{"Method", "Runs", "Median", "Over the seeds", "Made worse"}};
    std::string refusals;
    for (const auto& score : scores) {
      table.push_back(score_cells(score));
      if (!score.refusal.empty()) refusals += fmt::format("  {}: {}\n", score.method, score.refusal);
    }
    text += fmt::format("\n{}:\n{}{}", title, text_table(table), refusals);
  }
  return text + fmt::format(
                    "\nAs published ({} epochs here), no term of the loss holds the unbalance outputs, so "
                    "they follow the\n"
                    "seed. No weight is given: to balance a machine, use method = \"one-run\".\n",
                    reproduction.epochs);
}

Json json_of(const UdlReproduction& reproduction) {
  Json rigs = Json::array();
  for (const auto& [title, scores] : reproduction.rigs) {
    Json methods = Json::array();
    for (const auto& [method, runs, reductions, refusal] : scores) {
      methods.push_back({{"method", method},
                         {"runs", runs},
                         {"reductions", reductions},
                         {"refusal", refusal.empty() ? Json() : Json(refusal)}});
    }
    rigs.push_back({{"title", title}, {"methods", methods}});
  }
  return {{"epochs", reproduction.epochs}, {"rigs", rigs}};
}

Figure figure_of(const UdlReproduction& reproduction) {
  Figure figure{"Balancing by deep learning, as published and with physics"};
  for (const auto& [title, scores] : reproduction.rigs) {
    const double top = scores.size() + 1.0;
    Panel panel{.title = title,
                .x{.label = "fall in vibration, %", .most = 110},
                .y{.least = 0, .most = top, .tick_step = 10 * top}};
    panel.series.push_back({"", {{0, 0}, {0, top}}, Series::Style::dashed, Series::grey});
    for (int k = 0; k < std::ssize(scores); ++k) {
      if (scores[k].reductions.empty()) continue;
      Series dots{"", {}, Series::Style::dots, k};
      for (const double reduction : scores[k].reductions)
        dots.points.push_back({100 * reduction, top - 1 - k});
      panel.marks.push_back({std::ranges::min(dots.points, {}, &Point::x), scores[k].method, k});
      panel.series.push_back(std::move(dots));
    }
    figure.panels.push_back(std::move(panel));
  }
  return figure;
}

}  // namespace heavyspot
