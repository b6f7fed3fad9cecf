#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/text_table.h"
#include "report/views/labels.h"

namespace heavyspot::views {
namespace {

constexpr std::size_t most_spectrum_points = 1500;

/// All that the user asked for, or else as far as there is anything to see.
double top_drawn(const Spectra& spectra) {
  const Cut& cut = spectra.cut;
  const double all = (cut.lines - 1) * cut.step;
  if (cut.options.top ||
      std::ranges::all_of(spectra.rows, [](const Lines& row) { return row.peaks.empty(); }))
    return all;
  double top = cut.options.in_orders ? 10 : spectra.speed ? 10 * spectra.speed->si / two_pi : 50 * cut.step;
  for (const Lines& row : spectra.rows) {
    for (const Peak& peak : row.peaks) {
      if (peak.amplitude > 0.03 * row.peaks[0].amplitude) top = std::max(top, 1.25 * peak.at);
    }
  }
  return std::min(top, all);
}

std::string order_text(const Peak& peak) { return peak.order ? fmt::format("{:.2f}X", *peak.order) : "-"; }

/// Blank where the speed, and so the frequency of an order, was not one.
std::string frequency_text(const Spectra& spectra, const Peak& peak) {
  return spectra.cut.options.in_orders && !spectra.speed ? "-" : significant(peak.hz, 4) + " Hz";
}

/// `side` is −1 for the backward half of a full spectrum.
void draw_lines(const Spectra& spectra, std::size_t row, double top, int side, Series series, Panel& panel) {
  const Lines& lines = spectra.rows[row];
  series.points = line_points(lines.amplitudes, spectra.cut.step, top, most_spectrum_points);
  for (Point& point : series.points) point.x *= side;
  panel.series.push_back(std::move(series));
  const double highest =
      std::max(std::ranges::max(lines.amplitudes), std::ranges::max(panel.series[0].points, {}, &Point::y).y);
  for (const Peak& peak : std::span(lines.peaks).first(std::min<std::size_t>(lines.peaks.size(), 4))) {
    if (peak.at > top || peak.amplitude < 0.08 * highest) continue;
    const std::string where = peak.order ? order_text(peak) : frequency_text(spectra, peak);
    panel.marks.push_back(
        {{side * peak.at, peak.amplitude}, fmt::format("{}: {}", where, significant(peak.amplitude))});
  }
}

std::string spectra_heading(const Spectra& spectra) {
  return fmt::format("{}{} {} from {:.4g} to {:.4g} s: {}.\n",
                     spectra.speed ? speed_text(spectra.speed) + ". " : "", spectra.averages,
                     spectra.averages == 1 ? "segment" : "segments", spectra.span.from_s, spectra.span.to_s,
                     cut_words(spectra.cut));
}

std::string peaks_text(const Spectra& spectra, std::size_t row, const Signal& signal, std::string_view name) {
  const Lines& lines = spectra.rows[row];
  TextRows rows{{"Frequency", "Order", "Amplitude"}};
  for (const Peak& peak : lines.peaks) {
    rows.push_back({frequency_text(spectra, peak), order_text(peak),
                    amount(peak.amplitude, unit_label(signal, spectra.cut.options.detector))});
  }
  return fmt::format("\n{}: {} in all\n{}", name, amount(lines.rms, unit_label(signal, Detector::rms)),
                     lines.peaks.empty() ? "  No tone stands out.\n" : text_table(rows, 0));
}

Json spectra_json(const Spectra& spectra) {
  Json json = cut_json(spectra.cut);
  json.update({{"averages", spectra.averages},
               {"from_s", spectra.span.from_s},
               {"to_s", spectra.span.to_s},
               {"rpm", rpm_json(spectra.speed)}});
  return json;
}

Json lines_json(const Spectra& spectra, std::size_t row, Json json = Json::object()) {
  const Lines& lines = spectra.rows[row];
  json["rms"] = lines.rms;
  json["peaks"] = Json::array();
  for (const Peak& peak : lines.peaks) {
    json["peaks"].push_back(
        {{"frequency_hz", spectra.cut.options.in_orders && !spectra.speed ? Json() : Json(peak.hz)},
         {"order", or_null(peak.order)},
         {"amplitude", peak.amplitude}});
  }
  json["amplitudes"] = lines.amplitudes;
  return json;
}

CsvTable spectra_csv(const Spectra& spectra, std::vector<std::string> columns) {
  columns.insert(columns.begin(), line_key(spectra.cut));
  CsvTable table{std::move(columns)};
  for (std::size_t k = 0; k < spectra.cut.lines; ++k) {
    auto& row = table.rows.emplace_back(1, k * spectra.cut.step);
    for (const Lines& lines : spectra.rows) row.emplace_back(lines.amplitudes[k]);
  }
  return table;
}

}  // namespace

std::vector<Panel> spectrum_panels(const Subject& subject, const Spectra& spectra) {
  const double top = top_drawn(spectra);
  std::vector<Panel> panels(std::min(subject.signals.size(), most_plotted));
  for (std::size_t c = 0; c < panels.size(); ++c) {
    panels[c] = {
        .title = subject.signals[c].name,
        .x = line_axis(spectra.cut, top),
        .y{.label = axis_label("Amplitude", unit_label(subject.signals[c], spectra.cut.options.detector)),
           .least = 0}};
    draw_lines(spectra, c, top, 1, {}, panels[c]);
  }
  return panels;
}

template <>
std::string Report<Spectra>::text() const {
  std::string text = spectra_heading(view);
  for (std::size_t c = 0; c < view.rows.size(); ++c)
    text += peaks_text(view, c, subject.signals[c], subject.signals[c].name);
  return text;
}

template <>
Json Report<Spectra>::json() const {
  Json json = spectra_json(view);
  for (std::size_t c = 0; c < view.rows.size(); ++c)
    json["channels"].push_back(
        lines_json(view, c, {{"name", subject.signals[c].name}, {"unit", subject.signals[c].unit}}));
  return json;
}

template <>
CsvTable Report<Spectra>::csv() const {
  std::vector<std::string> columns;
  columns.reserve(subject.signals.size());
  for (const Signal& signal : subject.signals)
    columns.push_back(column_name(signal.name, unit_label(signal, view.cut.options.detector)));
  return spectra_csv(view, std::move(columns));
}

template <>
Figure Report<Spectra>::figure() const {
  return figure_of_channels(view.speed ? "Spectrum at " + speed_text(view.speed) : "Spectrum",
                            spectrum_panels(subject, view), subject.signals.size());
}

template <>
std::string Report<Paired<Spectra>>::text() const {
  const auto side = [&](std::size_t row) {
    return peaks_text(view.view, row, subject.signals[0],
                      "Whirl " + whirl_words(subject, view.probes, row == 0));
  };
  return spectra_heading(view.view) + side(0) + side(1);
}

template <>
Json Report<Paired<Spectra>>::json() const {
  Json json = probes_json(subject, view.probes);
  json.update(spectra_json(view.view));
  json["forward"] = lines_json(view.view, 0);
  json["backward"] = lines_json(view.view, 1);
  return json;
}

template <>
CsvTable Report<Paired<Spectra>>::csv() const {
  const std::string unit = unit_label(subject.signals[0], view.view.cut.options.detector);
  return spectra_csv(view.view, {column_name("forward", unit), column_name("backward", unit)});
}

template <>
Figure Report<Paired<Spectra>>::figure() const {
  const Spectra& spectra = view.view;
  const double top = top_drawn(spectra);
  Panel panel{
      .x = line_axis(spectra.cut, top),
      .y{.label = axis_label("Amplitude", unit_label(subject.signals[0], spectra.cut.options.detector)),
         .least = 0}};
  panel.x.least = -top;
  draw_lines(spectra, 0, top, 1, {.label = whirl_words(subject, view.probes, true)}, panel);
  draw_lines(spectra, 1, top, -1, {.label = whirl_words(subject, view.probes, false), .colour = 1}, panel);
  return {
      .title = fmt::format("Full spectrum of {} and {}", subject.signals[0].name, subject.signals[1].name),
      .panels{panel}};
}

}  // namespace heavyspot::views
