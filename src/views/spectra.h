#pragma once

#include "signal/probe_orbit.h"
#include "views/segments.h"

namespace heavyspot::views {

/// A tone, with what the window took from it between two lines put back.
struct Peak {
  double at = 0;  ///< Hz or orders
  double hz = 0;
  std::optional<double> order;
  double amplitude = 0;
};

/// In the signal's unit and the detector asked for.
struct Lines {
  std::vector<double> amplitudes;
  std::vector<Peak> peaks;  ///< The highest first
  double rms = 0;           ///< Of all the lines
};

/// The cut's grid does not outlast the subject.
struct Spectra {
  Cut cut;
  Span span;
  std::size_t averages = 0;
  std::optional<Speed> speed;  ///< Absent if it is unknown, or varied too much to name orders by
  std::vector<Lines> rows;
  Warnings warnings;
};

/// A row for each signal.
[[nodiscard]] Spectra spectra_of(const Subject& subject, Span span, const SpectrumOptions& options);

/// Two rows, for a pair of signals: the radii of the circles that turn forwards, and of those that turn back.
[[nodiscard]] Spectra full_spectrum_of(const Subject& subject, const ProbePair& pair,
                                       const SpectrumOptions& options);

}  // namespace heavyspot::views
