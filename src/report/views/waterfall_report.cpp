#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/text_table.h"
#include "report/views/labels.h"

namespace heavyspot::views {
namespace {

constexpr std::size_t most_traces = 50;
constexpr std::size_t most_trace_points = 500;

struct Summit {
  const Cascade::Row* row = nullptr;
  double at = 0;
  double amplitude = 0;
};

Summit summit_of(const Cascade& view, std::size_t signal) {
  Summit summit{view.rows.data()};
  for (const Cascade::Row& row : view.rows) {
    const auto top = std::ranges::max_element(row.amplitudes[signal]);
    if (*top > summit.amplitude)
      summit = {&row, (top - row.amplitudes[signal].begin()) * view.cut.step, *top};
  }
  return summit;
}

double height_of(const Cascade& view, const Cascade::Row& row) {
  return view.is_against_speed ? rpm(*row.speed) : row.time_s;
}

double waterfall_top(const Cascade& view) {
  const double all = (view.cut.lines - 1) * view.cut.step;
  const std::optional<Speed> fastest = std::ranges::max_element(view.rows, {}, &Cascade::Row::speed)->speed;
  if (view.cut.options.top || !fastest) return all;
  double top = view.cut.options.in_orders ? 8 : 6 * fastest->si / two_pi;
  for (std::size_t c = 0; c < view.rows[0].amplitudes.size(); ++c)
    top = std::max(top, 1.2 * summit_of(view, c).at);
  return std::min(top, all);
}

void add_order_lines(const Cascade& view, double top, Panel& panel) {
  for (const int order : {1, 2, 3}) {
    Series line{.style = Series::Style::dashed, .colour = 1};
    std::optional<Point> farthest;
    for (const Cascade::Row& row : view.rows) {
      const Point point{order * rpm_cell(row.speed) / 60, height_of(view, row)};
      line.points.push_back(point);
      if (point.x < top && (!farthest || point.x >= 0.999 * farthest->x)) farthest = point;
    }
    if (!farthest) return;
    panel.marks.push_back({*farthest, fmt::format("{}X", order), 1});
    panel.series.push_back(std::move(line));
  }
}

Panel waterfall_panel(const Cascade& view, const Signal& signal, std::size_t c, double top) {
  const Summit summit = summit_of(view, c);
  const double range = height_of(view, view.rows.back()) - height_of(view, view.rows.front());
  const double scale = summit.amplitude > 0 ? 0.2 * (range > 0 ? range : 1) / summit.amplitude : 0;
  Panel panel{.title = fmt::format("{}: the highest is {}", signal.name,
                                   amount(summit.amplitude, unit_label(signal, view.cut.options.detector))),
              .x = line_axis(view.cut, top),
              .y{.label = view.is_against_speed ? "Speed, rpm" : "Time, s"}};
  if (!view.cut.options.in_orders) add_order_lines(view, top, panel);
  const std::size_t group = (view.rows.size() - 1) / most_traces + 1;
  for (std::size_t first = 0; first < view.rows.size(); first += group) {
    const auto rows = std::span(view.rows).subspan(first, std::min(group, view.rows.size() - first));
    std::vector<double> highest(view.cut.lines);
    for (const Cascade::Row& row : rows) {
      for (std::size_t k = 0; k < highest.size(); ++k)
        highest[k] = std::max<double>(highest[k], row.amplitudes[c][k]);
    }
    Series trace{.points = line_points(std::move(highest), view.cut.step, top, most_trace_points)};
    for (Point& point : trace.points) point.y = height_of(view, rows[rows.size() / 2]) + scale * point.y;
    panel.series.push_back(std::move(trace));
  }
  return panel;
}

}  // namespace

template <>
std::string Report<Cascade>::text() const {
  TextRows rows{{"Channel", "Highest", "At", "Time", "Speed"}};
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    const Summit summit = summit_of(view, c);
    rows.push_back({subject.signals[c].name,
                    amount(summit.amplitude, unit_label(subject.signals[c], view.cut.options.detector)),
                    fmt::format("{}{}", significant(summit.at), line_unit(view.cut)),
                    amount(summit.row->time_s, "s"), speed_text(summit.row->speed)});
  }
  return fmt::format("{} {} against {}: {}.\n\n{}", view.rows.size(),
                     view.rows.size() == 1 ? "spectrum" : "spectra", view.is_against_speed ? "speed" : "time",
                     cut_words(view.cut), text_table(rows));
}

template <>
Json Report<Cascade>::json() const {
  Json json = cut_json(view.cut);
  json["against"] = view.is_against_speed ? "speed" : "time";
  for (const Cascade::Row& row : view.rows) {
    json["times_s"].push_back(row.time_s);
    json["speeds_rpm"].push_back(rpm_json(row.speed));
  }
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    Json channel{{"name", subject.signals[c].name}, {"unit", subject.signals[c].unit}};
    for (const Cascade::Row& row : view.rows) channel["amplitudes"].emplace_back(row.amplitudes[c]);
    json["channels"].push_back(std::move(channel));
  }
  return json;
}

template <>
CsvTable Report<Cascade>::csv() const {
  CsvTable table{.header{"time_s", "rpm", line_key(view.cut)}};
  for (const Signal& signal : subject.signals)
    table.header.push_back(column_name(signal.name, unit_label(signal, view.cut.options.detector)));
  for (const Cascade::Row& row : view.rows) {
    for (std::size_t k = 0; k < view.cut.lines; ++k) {
      auto& cells = table.rows.emplace_back(
          std::vector<CsvTable::Cell>{row.time_s, rpm_cell(row.speed), k * view.cut.step});
      for (const std::vector<float>& amplitudes : row.amplitudes) cells.emplace_back(double{amplitudes[k]});
    }
  }
  return table;
}

template <>
Figure Report<Cascade>::figure() const {
  const double top = waterfall_top(view);
  std::vector<Panel> panels(std::min(subject.signals.size(), most_plotted));
  for (std::size_t c = 0; c < panels.size(); ++c)
    panels[c] = waterfall_panel(view, subject.signals[c], c, top);
  return figure_of_channels("Waterfall", std::move(panels), subject.signals.size());
}

}  // namespace heavyspot::views
