// The waveform and the overall velocity.
#include <fmt/core.h>

#include <algorithm>

#include "balance/verdict/standards.h"
#include "core/text.h"
#include "report/text_table.h"
#include "report/views/labels.h"

namespace heavyspot::views {
namespace {

bool is_timed(const Subject& subject) { return subject.source->layout().rate_hz.has_value(); }

std::optional<double> crest_factor(const Levels& levels) {
  return levels.rms() > 0 ? std::optional(levels.peak() / levels.rms()) : std::nullopt;
}

Panel waveform_panel(const Subject& subject, std::size_t c, std::string_view part, Series series) {
  const Signal& signal = subject.signals[c];
  return {.title = signal.name + std::string(part),
          .x{.label = is_timed(subject) ? "Time, s" : "Sample",
             .least = series.points.front().x,
             .most = series.points.back().x},
          .y{.label = signal.unit},
          .series{std::move(series)}};
}

Panel whole_waveform(const Subject& subject, const Waveforms& view, std::size_t c) {
  Series series;
  for (const Slice& slice : view.slices) {
    if (slice.follows_gap) series.points.push_back({NAN, NAN});
    series.points.push_back({slice.span.middle_s(), slice.signals[c].least});
    if (view.frames_a_slice > 1) series.points.push_back({slice.span.middle_s(), slice.signals[c].most});
  }
  return waveform_panel(subject, c, "", std::move(series));
}

Panel close_waveform(const Subject& subject, const Waveforms& view, std::size_t c) {
  Series series;
  for (const auto& [time_s, value] : view.close_up[c]) series.points.push_back({time_s, value});
  Series marks{.label = "key-phase", .style = Series::Style::dots, .colour = 1};
  for (const double mark_s : view.marks_s) {
    const auto at =
        std::ranges::min_element(series.points, {}, [&](Point p) { return std::abs(p.x - mark_s); });
    marks.points.push_back(*at);
  }
  Panel panel = waveform_panel(subject, c, ", close up", std::move(series));
  if (!marks.points.empty()) panel.series.push_back(std::move(marks));
  return panel;
}

Unit velocity_unit(const Subject& subject, const Overall& view) {
  const Signal& first = subject.signals[view.readings[0].signal];
  return first.is(Dimension::velocity) ? *first.shown : parse_unit("mm/s", Dimension::velocity);
}

std::string zone_words(char zone) {
  constexpr std::array meanings{"as new", "fit for long running", "for limited running only", "risks damage"};
  return fmt::format("{}, {}", zone, meanings.at(zone - 'A'));
}

}  // namespace

template <>
std::string Report<Waveforms>::text() const {
  TextRows rows{{"Channel", "Mean", "Rms", "Peak", "Peak to peak", "Crest factor"}};
  for (std::size_t c = 0; c < view.whole.size(); ++c) {
    const Levels& levels = view.whole[c];
    const std::string& unit = subject.signals[c].unit;
    rows.push_back({subject.signals[c].name, amount(levels.mean, unit), amount(levels.rms(), unit),
                    amount(levels.peak(), unit), amount(levels.most - levels.least, unit),
                    crest_factor(levels) ? significant(*crest_factor(levels)) : "-"});
  }
  return fmt::format(
      "{} samples{}. Rms and peak are about the mean.\n\n{}", view.whole[0].count,
      is_timed(subject) ? fmt::format(" at {:.6g} Hz", subject.rate_hz()) : ", with no time base",
      text_table(rows));
}

template <>
Json Report<Waveforms>::json() const {
  Json json{{"rate_hz", or_null(subject.source->layout().rate_hz)}, {"samples_a_point", view.frames_a_slice}};
  for (const Slice& slice : view.slices)
    json[is_timed(subject) ? "times_s" : "samples"].push_back(slice.span.middle_s());
  for (std::size_t c = 0; c < view.whole.size(); ++c) {
    const Levels& levels = view.whole[c];
    Json channel{{"name", subject.signals[c].name},
                 {"unit", subject.signals[c].unit},
                 {"mean", levels.mean},
                 {"rms", levels.rms()},
                 {"peak", levels.peak()},
                 {"peak_to_peak", levels.most - levels.least},
                 {"crest_factor", or_null(crest_factor(levels))}};
    for (const Slice& slice : view.slices) {
      channel["min"].push_back(slice.signals[c].least);
      channel["max"].push_back(slice.signals[c].most);
    }
    json["channels"].push_back(std::move(channel));
  }
  return json;
}

template <>
CsvTable Report<Waveforms>::csv() const {
  const bool is_thinned = view.frames_a_slice > 1;
  CsvTable table{.header{is_timed(subject) ? "time_s" : "sample"}};
  for (const Signal& signal : subject.signals) {
    table.header.push_back(column_name(signal.name + (is_thinned ? " min" : ""), signal.unit));
    if (is_thinned) table.header.push_back(column_name(signal.name + " max", signal.unit));
  }
  for (const Slice& slice : view.slices) {
    auto& row = table.rows.emplace_back(1, slice.span.middle_s());
    for (const Levels& levels : slice.signals) {
      row.emplace_back(levels.least);
      if (is_thinned) row.emplace_back(levels.most);
    }
  }
  return table;
}

template <>
Figure Report<Waveforms>::figure() const {
  std::vector<Panel> panels;
  for (std::size_t c = 0; c < std::min(subject.signals.size(), most_plotted); ++c) {
    panels.push_back(whole_waveform(subject, view, c));
    if (!view.close_up.empty()) panels.push_back(close_waveform(subject, view, c));
  }
  Figure figure = figure_of_channels("Waveform", std::move(panels), subject.signals.size());
  if (!view.close_up.empty()) figure.columns = 2;
  return figure;
}

template <>
std::string Report<Overall>::text() const {
  const Unit unit = velocity_unit(subject, view);
  TextRows rows{{"Channel", "Overall", "Highest in the trend"}};
  if (view.readings[0].zone) rows[0].emplace_back("ISO 20816-3 zone");
  for (const Overall::Reading& reading : view.readings) {
    rows.push_back({subject.signals[reading.signal].name, show(reading.velocity, unit) + " rms",
                    show(std::ranges::max(reading.trend), unit) + " rms"});
    if (reading.zone) rows.back().push_back(zone_words(*reading.zone));
  }
  return fmt::format("Velocity from {:g} to {:.4g} Hz, over {:.4g} to {:.4g} s.\n\n{}", view.low_hz,
                     view.high_hz, view.span.from_s, view.span.to_s, text_table(rows));
}

template <>
Json Report<Overall>::json() const {
  Json json{{"low_hz", view.low_hz},
            {"high_hz", view.high_hz},
            {"from_s", view.span.from_s},
            {"to_s", view.span.to_s},
            {"times_s", view.times_s}};
  for (const std::optional<Speed> speed : view.speeds) json["speeds_rpm"].push_back(rpm_json(speed));
  for (const Overall::Reading& reading : view.readings) {
    Json channel{{"name", subject.signals[reading.signal].name},
                 {"rms_mm_s", 1e3 * reading.velocity},
                 {"zone", reading.zone ? Json(std::string(1, *reading.zone)) : Json()}};
    for (const double velocity : reading.trend) channel["trend_mm_s"].push_back(1e3 * velocity);
    json["channels"].push_back(std::move(channel));
  }
  return json;
}

template <>
CsvTable Report<Overall>::csv() const {
  const Scale scale{velocity_unit(subject, view), Detector::rms};
  CsvTable table{.header{"time_s", "rpm"}};
  for (const Overall::Reading& reading : view.readings)
    table.header.push_back(column_name(subject.signals[reading.signal].name, scale.label()));
  for (std::size_t k = 0; k < view.times_s.size(); ++k) {
    auto& row =
        table.rows.emplace_back(std::vector<CsvTable::Cell>{view.times_s[k], rpm_cell(view.speeds[k])});
    for (const Overall::Reading& reading : view.readings)
      row.emplace_back(reading.trend[k] / scale.unit.in_si);
  }
  return table;
}

template <>
Figure Report<Overall>::figure() const {
  const Unit unit = velocity_unit(subject, view);
  Panel panel{.x{.label = "Time, s", .least = 0},
              .y{.label = fmt::format("Velocity, {} rms", unit.symbol), .least = 0}};
  for (const Overall::Reading& reading :
       std::span(view.readings).first(std::min(view.readings.size(), most_plotted))) {
    Series series{
        .label = fmt::format("{}: {}", subject.signals[reading.signal].name, show(reading.velocity, unit)),
        .style = view.times_s.size() > 1 ? Series::Style::line : Series::Style::dots,
        .colour = static_cast<int>(panel.series.size())};
    for (std::size_t k = 0; k < view.times_s.size(); ++k)
      series.points.push_back({view.times_s[k], reading.trend[k] / unit.in_si});
    panel.series.push_back(std::move(series));
  }
  if (view.zones) {
    char zone = 'A';
    for (const double boundary : zone_boundaries(*view.zones)) {
      const Point start{0, boundary / unit.in_si};
      panel.series.push_back(
          {"", {start, {view.times_s.back(), start.y}}, Series::Style::dashed, Series::grey});
      panel.marks.push_back({start, fmt::format("zone {}", ++zone)});
    }
  }
  return figure_of_channels(fmt::format("Overall velocity, {:g} to {:.4g} Hz", view.low_hz, view.high_hz),
                            {panel}, view.readings.size());
}

}  // namespace heavyspot::views
