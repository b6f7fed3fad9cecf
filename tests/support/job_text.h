#pragma once

#include <fmt/core.h>

#include <complex>
#include <string>
#include <vector>

#include "core/units.h"
#include "signal/recording.h"
#include "support/program.h"
#include "support/scratch_folder.h"

namespace heavyspot {

inline const std::string lag_against = "[conventions]\nweight_angles = 'against-rotation'\nphase = 'lag'\n";

/// A run's table from its lines.
inline std::string run_table(const std::string& lines) { return "[[run]]\n" + lines + "\n"; }

inline Outcome balance_text(const ScratchFolder& folder, const std::string& job,
                            std::vector<std::string> more = {"--json"}) {
  more.insert(more.begin(), {"balance", folder.write("job.toml", job)});
  return run_program(more);
}

/// A size and an angle in degrees as one number, with no convention applied.
inline std::complex<double> at_degrees(double size, double angle_deg) {
  return std::polar(size, radians(angle_deg));
}

inline std::complex<double> correction_of(const Outcome& outcome, std::size_t plane = 0) {
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  const Json correction = outcome.json()["corrections"][plane];
  return at_degrees(correction["mass_g"], correction["angle_deg"]);
}

inline std::string csv_of(const Recording& recording, const std::string& headings) {
  std::vector<std::string> lines;
  for (const double time_s : recording.times_s()) lines.push_back(fmt::format("{:.7f}", time_s));
  for (std::size_t c = 0; c < recording.layout().channels.size(); ++c) {
    auto line = lines.begin();
    for (const float sample : recording.samples(c)) *line++ += fmt::format(",{}", sample);
  }
  std::string text = "time_s," + headings + "\n";
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

}  // namespace heavyspot
