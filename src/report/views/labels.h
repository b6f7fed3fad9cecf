#pragma once

#include "report/views/reports.h"

namespace heavyspot::views {

/// Plots show no more channels than this, and say so.
inline constexpr std::size_t most_plotted = 16;
[[nodiscard]] Figure figure_of_channels(std::string title, std::vector<Panel> panels, std::size_t channels);

/// "mm/s rms", or "rms" with no unit.
[[nodiscard]] std::string unit_label(const Signal& signal, Detector detector);
/// "Amplitude, mm/s", or "Amplitude" with no unit.
[[nodiscard]] std::string axis_label(std::string_view what, std::string_view unit);
/// "x [um]", or "x" with no unit.
[[nodiscard]] std::string column_name(std::string_view name, std::string_view unit);
/// "3.40 mm/s"
[[nodiscard]] std::string amount(double value, std::string_view unit);
/// "1460 rpm", or "-".
[[nodiscard]] std::string speed_text(std::optional<Speed> speed);
[[nodiscard]] Json rpm_json(std::optional<Speed> speed);
[[nodiscard]] double rpm_cell(std::optional<Speed> speed);

/// The keys that name a pair of sensors and their directions.
[[nodiscard]] Json probes_json(const Subject& subject, const Probes& probes);
/// "forwards", or with assumed directions "from 'x' towards 'y'".
[[nodiscard]] std::string whirl_words(const Subject& subject, const Probes& probes, bool is_forward);

/// " Hz" or "X", to follow a number.
[[nodiscard]] std::string_view line_unit(const Cut& cut);
/// "frequency_hz" or "order".
[[nodiscard]] std::string line_key(const Cut& cut);
[[nodiscard]] Axis line_axis(const Cut& cut, double top);
/// "hann window, 801 lines 0.5 Hz apart, rms averaging"
[[nodiscard]] std::string cut_words(const Cut& cut);
[[nodiscard]] Json cut_json(const Cut& cut);
/// The lines up to `top`, thinned to their peaks.
[[nodiscard]] std::vector<Point> line_points(std::vector<double> amplitudes, double step, double top,
                                             std::size_t most);

/// Each signal's spectrum, with its peaks named.
[[nodiscard]] std::vector<Panel> spectrum_panels(const Subject& subject, const Spectra& spectra);

}  // namespace heavyspot::views
