#include <algorithm>

#include "core/text.h"
#include "report/rotor_reports.h"
#include "report/rotor_terms.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

/// The lowest and highest value in each of a plot's columns of pixels, or all the values if they are few.
std::vector<Point> thinned_curve(const std::vector<double>& times, const std::vector<double>& values,
                                 double scale) {
  const std::size_t stride = times.size() / 1500 + 1;
  std::vector<Point> points;
  for (std::size_t first = 0; first < times.size(); first += stride) {
    const auto [low, high] =
        std::minmax_element(values.begin() + first, values.begin() + std::min(first + stride, times.size()));
    for (const auto at : {std::min(low, high), std::max(low, high)})
      points.push_back({times[at - values.begin()], *at * scale});
  }
  return points;
}

std::vector<double> converted(std::vector<double> values, double (*convert)(double)) {
  std::ranges::transform(values, values.begin(), convert);
  return values;
}

}  // namespace

std::string text_of(const TransientStudy& study) {
  const Transient& run = study.transient;
  TextRows rows{{"At", "Largest deflection", "Time", "Speed", "At the end"}};
  for (const StationHistory& station : run.stations) {
    rows.push_back({show_position(station.position), significant(micrometres(station.peak)) + " um",
                    significant(station.peak_time, 4) + " s", show_rpm(station.peak_speed),
                    significant(micrometres(std::hypot(station.x.back(), station.y.back()))) + " um"});
  }
  return fmt::format("{}\n\nFrom {} at {:g} s to {} at {:g} s, in steps of {} ms:\n\n{}", study.title,
                     show_rpm(run.speeds.front()), run.times.front(), show_rpm(run.speeds.back()),
                     run.times.back(), significant(run.step * 1e3), text_table(rows));
}

Json json_of(const TransientStudy& study) {
  const Transient& run = study.transient;
  Json json{
      {"step_s", run.step}, {"times_s", run.times}, {"speeds_rpm", converted(run.speeds, speed_in_rpm)}};
  for (const StationHistory& station : run.stations) {
    json["stations"].push_back({{"position_mm", millimetres(station.position)},
                                {"peak_um", micrometres(station.peak)},
                                {"peak_time_s", station.peak_time},
                                {"peak_speed_rpm", speed_in_rpm(station.peak_speed)},
                                {"x_um", converted(station.x, micrometres)},
                                {"y_um", converted(station.y, micrometres)}});
  }
  return json;
}

CsvTable csv_of(const TransientStudy& study) {
  const Transient& run = study.transient;
  CsvTable table{{"time_s", "speed_rpm"}};
  for (const StationHistory& station : run.stations) {
    for (const char* axis : {"x", "y"})
      table.header.push_back(fmt::format("{} at {} [um]", axis, show_position(station.position)));
  }
  for (std::size_t k = 0; k < run.times.size(); ++k) {
    auto& row =
        table.rows.emplace_back(std::vector<CsvTable::Cell>{run.times[k], speed_in_rpm(run.speeds[k])});
    for (const StationHistory& station : run.stations)
      row.insert(row.end(), {micrometres(station.x[k]), micrometres(station.y[k])});
  }
  return table;
}

Figure figure_of(const TransientStudy& study) {
  const Transient& run = study.transient;
  Panel speed{.x = {"Time (s)"},
              .y = {"Speed (rpm)"},
              .series = {{"", thinned_curve(run.times, run.speeds, rpm({1}))}}};
  Panel deflection{.x = {"Time (s)"}, .y = {"Distance from the centre (um)", 0}};
  for (const StationHistory& station : run.stations) {
    std::vector<double> radius(run.times.size());
    std::ranges::transform(station.x, station.y, radius.begin(),
                           [](double x, double y) { return std::hypot(x, y); });
    deflection.series.push_back({show_position(station.position), thinned_curve(run.times, radius, 1e6),
                                 Series::Style::line, static_cast<int>(deflection.series.size())});
  }
  const auto worst = std::ranges::max_element(run.stations, {}, &StationHistory::peak);
  const int colour = static_cast<int>(worst - run.stations.begin());
  deflection.marks.push_back(
      {{worst->peak_time, micrometres(worst->peak)},
       fmt::format("{} um at {}", significant(micrometres(worst->peak)), show_rpm(worst->peak_speed)),
       colour});
  const Panel waveform{
      .x = {"Time (s)"},
      .y = {fmt::format("x at {} (um)", show_position(worst->position))},
      .series = {{"", thinned_curve(run.times, worst->x, 1e6), Series::Style::line, colour}}};
  return {study.title + ": transient", 1, {deflection, waveform, speed}};
}

}  // namespace heavyspot
