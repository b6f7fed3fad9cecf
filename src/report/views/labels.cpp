#include "report/views/labels.h"

#include <fmt/core.h>

#include "core/text.h"
#include "signal/spectrum.h"

namespace heavyspot::views {

Figure figure_of_channels(std::string title, std::vector<Panel> panels, std::size_t channels) {
  if (channels > most_plotted) title += fmt::format(": the first {} of {} channels", most_plotted, channels);
  const int columns = panels.size() > 4 ? 2 : 1;
  return {std::move(title), columns, std::move(panels)};
}

std::string unit_label(const Signal& signal, Detector detector) {
  return std::string(trim(Scale{{signal.unit}, detector}.label()));
}

std::string axis_label(std::string_view what, std::string_view unit) {
  return unit.empty() ? std::string(what) : fmt::format("{}, {}", what, unit);
}

std::string column_name(std::string_view name, std::string_view unit) {
  return unit.empty() ? std::string(name) : fmt::format("{} [{}]", name, unit);
}

std::string amount(double value, std::string_view unit) {
  return std::string(trim(fmt::format("{} {}", significant(value), unit)));
}

std::string speed_text(std::optional<Speed> speed) {
  return speed ? fmt::format("{:.0f} rpm", rpm(*speed)) : "-";
}

Json rpm_json(std::optional<Speed> speed) { return speed ? Json(rpm(*speed)) : Json(); }

double rpm_cell(std::optional<Speed> speed) { return speed ? rpm(*speed) : NAN; }

Json probes_json(const Subject& subject, const Probes& probes) {
  return {
      {"channels", Json::array({subject.signals[0].name, subject.signals[1].name})},
      {"unit", subject.signals[0].unit},
      {"angles_deg", {wrap_degrees(degrees(probes.pair.first)), wrap_degrees(degrees(probes.pair.second))}},
      {"angles_assumed", probes.are_assumed}};
}

std::string whirl_words(const Subject& subject, const Probes& probes, bool is_forward) {
  if (!probes.are_assumed) return is_forward ? "forwards" : "backwards";
  return fmt::format("from {} towards {}", in_quotes(subject.signals[is_forward ? 0 : 1].name),
                     in_quotes(subject.signals[is_forward ? 1 : 0].name));
}

std::string_view line_unit(const Cut& cut) { return cut.options.in_orders ? "X" : " Hz"; }

std::string line_key(const Cut& cut) { return cut.options.in_orders ? "order" : "frequency_hz"; }

Axis line_axis(const Cut& cut, double top) {
  return {.label = cut.options.in_orders ? "Order" : "Frequency, Hz", .least = 0, .most = top};
}

std::string cut_words(const Cut& cut) {
  return fmt::format("{} window, {} lines {:.4g}{} apart, {} averaging",
                     name_of(cut.options.taper, taper_names), cut.lines - 1, cut.step, line_unit(cut),
                     name_of(*cut.options.averaging, averaging_names));
}

Json cut_json(const Cut& cut) {
  return {{"axis", line_key(cut)},
          {"step", cut.step},
          {"segment_samples", cut.length},
          {"overlap", 1 - 1.0 * cut.hop / cut.length},
          {"window", name_of(cut.options.taper, taper_names)},
          {"averaging", name_of(*cut.options.averaging, averaging_names)},
          {"amplitude", name_of(cut.options.detector, detector_names)}};
}

std::vector<Point> line_points(std::vector<double> amplitudes, double step, double top, std::size_t most) {
  const Spectrum thinned = peaks_up_to({step, std::move(amplitudes)}, top, most);
  std::vector<Point> points;
  points.reserve(thinned.amplitudes.size());
  for (const double amplitude : thinned.amplitudes)
    points.push_back({points.size() * thinned.step_hz, amplitude});
  return points;
}

}  // namespace heavyspot::views
