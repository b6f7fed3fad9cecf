#include <fmt/core.h>

#include "report/findings.h"

namespace heavyspot {
namespace {

Series evenly_spaced(std::string label, const std::vector<double>& values, double first, double step,
                     Series::Style style = Series::Style::line, int colour = 0) {
  Series series{std::move(label), {}, style, colour};
  for (const double value : values) series.points.push_back({first + step * series.points.size(), value});
  return series;
}

void add_signal_panels(const std::string& title, const udl::Trace& trace, const Spectrum& spectrum,
                       std::vector<Panel>& panels) {
  panels.push_back({.title = title,
                    .x{.label = "ms"},
                    .y{.label = "as recorded"},
                    .series{evenly_spaced("", trace.values, 0, 1e3 * trace.step_s)}});
  panels.push_back({.title = title + ": spectrum",
                    .x{.label = "Hz"},
                    .y{.label = "as recorded, peak", .logarithmic = true},
                    .series{evenly_spaced("", spectrum.amplitudes, 0, spectrum.step_hz)}});
  Panel& panel = panels.back();
  panel.y.least = 1e-4 * std::ranges::max(spectrum.amplitudes);
  for (Point& point : panel.series.front().points) point.y = std::max(point.y, *panel.y.least);
}

}  // namespace

std::string findings_text(const Job& job, const udl::Findings& findings) {
  return fmt::format(
             "The network trained for {} epochs on {} samples (seed {}), and ended {:.2f} % from the direct "
             "solution.\n",
             findings.losses.size(), findings.samples, job.udl.seed, 100 * findings.from_direct) +
         findings_text(job, findings.physics);
}

void add_findings(const Job& job, const udl::Findings& findings, Json& answer) {
  add_findings(job, findings.physics, answer);
  answer["udl"] = {{"seed", job.udl.seed},
                   {"samples", findings.samples},
                   {"losses", findings.losses},
                   {"from_direct", findings.from_direct}};
}

std::vector<Panel> findings_panels(const Job& job, const udl::Findings& findings) {
  const udl::FilterView& filter = findings.filter;
  const std::string& sensor = job.sensors[filter.sensor].name;
  std::vector<Panel> panels;
  add_signal_panels(sensor + ", raw", filter.raw, filter.raw_spectrum, panels);
  add_signal_panels(sensor + ", filtered", filter.filtered, filter.filtered_spectrum, panels);
  panels.push_back({.title = "Training",
                    .x{.label = "epoch"},
                    .y{.label = "loss", .logarithmic = true},
                    .series{evenly_spaced("", findings.losses, 1, 1)}});
  for (std::size_t p = 0; p < findings.forces.size(); ++p) {
    const auto& [predicted, fitted] = findings.forces[p];
    panels.push_back(
        {.title = "Unbalance force, plane " + job.planes[p].name,
         .x{.label = "ms"},
         .y{.label = "N"},
         .series{
             evenly_spaced("fit", fitted.values, 0, 1e3 * fitted.step_s, Series::Style::line, 1),
             evenly_spaced("network", predicted.values, 0, 1e3 * predicted.step_s, Series::Style::dots)}});
  }
  return panels;
}

}  // namespace heavyspot
