#pragma once

#include "balance/verdict/options.h"
#include "views/subject.h"

namespace heavyspot::views {

struct OverallOptions {
  std::optional<double> low_hz;
  std::optional<double> high_hz;
  std::optional<ZoneRule> zones;
};

/// Velocities are rms, in m/s.
struct Overall {
  struct Reading {
    std::size_t signal = 0;
    double velocity = 0;  ///< Over `span`
    std::vector<double> trend;
    std::optional<char> zone;
  };

  double low_hz = 0;
  double high_hz = 0;
  Span span;
  std::optional<ZoneRule> zones;
  std::vector<double> times_s;  ///< Of the trend, through the whole record
  std::vector<std::optional<Speed>> speeds;
  std::vector<Reading> readings;  ///< For each signal that is a velocity or an acceleration
  Warnings warnings;
};

[[nodiscard]] Overall overall_of(const Subject& subject, const OverallOptions& options);

}  // namespace heavyspot::views
