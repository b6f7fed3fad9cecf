#include "views/overall.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/verdict/standards.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "core/text.h"
#include "signal/broadband.h"
#include "views/grid.h"

namespace heavyspot::views {
namespace {

constexpr Code band_not_standard{"band-not-standard"};

void choose_band(const Subject& subject, const OverallOptions& options, Overall& view) {
  const double usual_low_hz = VelocityBand::usual_low_hz(subject.speed().value_or(Speed{HUGE_VAL}));
  view.low_hz = options.low_hz.value_or(usual_low_hz);
  view.high_hz = options.high_hz.value_or(VelocityBand::usual_high_hz);
  if (view.high_hz <= view.low_hz)
    throw BadInput(code::bad_value,
                   fmt::format("--high must be above the {:g} Hz at which the band starts", view.low_hz));
  if (!VelocityBand::holds(2 * view.low_hz, subject.rate_hz())) {
    throw CannotAnswer(
        code::out_of_range,
        fmt::format("{:.6g} samples a second are too few for a band from {:g} Hz: record at 2560 Hz",
                    subject.rate_hz(), view.low_hz));
  }
  if (!VelocityBand::holds(view.high_hz, subject.rate_hz())) {
    view.high_hz = subject.rate_hz() / 2;
    view.warnings.push_back(
        {band_not_standard,
         fmt::format("the record reaches only {:.0f} Hz, so the velocity may read low: record at "
                     "a higher rate",
                     view.high_hz)});
  }
  if (const auto speed = subject.speed(); speed && speed->si / two_pi < view.low_hz) {
    view.warnings.push_back(
        {band_not_standard,
         fmt::format(
             "1X is below the band, at {:.2f} Hz, so it is left out and no zone is given: lower --low",
             speed->si / two_pi)});
    return;
  }
  if (view.low_hz == usual_low_hz && view.high_hz == VelocityBand::usual_high_hz) view.zones = options.zones;
  if (options.zones && !view.zones) {
    view.warnings.push_back(
        {band_not_standard, fmt::format("no zone is given, as zones are for {:g} to 1000 Hz", usual_low_hz)});
  }
}

void choose_signals(const Subject& subject, Overall& view) {
  std::vector<std::string> others;
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    if (VelocityBand::takes(subject.signals[c].calibration.unit)) {
      view.readings.push_back({c});
    } else {
      others.push_back(subject.signals[c].name);
    }
  }
  const std::string problem = fmt::format(
      "no velocity follows from {}: choose a velocity or an acceleration with --channel, or say what was "
      "recorded with "
      "--sensitivity \"100 mV/g\" or --recorded-unit",
      list_of(others, "or"));
  if (view.readings.empty()) throw BadInput(code::missing_unit, problem);
  if (!others.empty()) view.warnings.push_back({code::missing_unit, problem});
}

/// One signal's filter, and its sums of squares in each step of the trend and in the span.
struct VelocitySums {
  struct Step {
    double squares = 0;
    double count = 0;
    Span span{HUGE_VAL, -HUGE_VAL};

    void add(double velocity, double time_s) {
      squares += square(velocity);
      ++count;
      span = {std::min(span.from_s, time_s), time_s};
    }
    [[nodiscard]] double rms() const { return std::sqrt(squares / count); }
  };

  std::optional<VelocityBand> filter;
  std::vector<Step> trend{1};
  Step within;
};

}  // namespace

Overall overall_of(const Subject& subject, const OverallOptions& options) {
  Overall view;
  choose_signals(subject, view);
  choose_band(subject, options, view);
  const Grid grid(subject);
  const Span wanted = subject.usual_span();
  const double settling_s = VelocityBand::settling_s(view.low_hz);
  const double step_points = grid.rate() * std::max({0.5, settling_s, subject.duration_s() / 400});
  std::vector<VelocitySums> all(view.readings.size());
  Grid::Index next = -1;
  double settled_s = 0;
  read_on(grid, {}, subject, [&](const Piece& piece) {
    const bool starts = piece.first != next;
    next = piece.first + static_cast<Grid::Index>(piece.size());
    if (starts) settled_s = grid.time_of(piece.first) + settling_s;
    parallel_for(all.size(), [&](std::size_t r) {
      const std::size_t c = view.readings[r].signal;
      VelocitySums sums = std::move(all[r]);  // Apart from the other threads' while it is written
      if (starts) sums.filter.emplace(view.low_hz, view.high_hz, subject.signals[c].calibration, grid.rate());
      for (std::size_t k = 0; k < piece.size(); ++k) {
        const double velocity = (*sums.filter)(piece.signals[c][k]);
        const double time_s = (piece.first + k) / grid.rate();
        if (time_s < settled_s) continue;
        if (sums.trend.back().count >= step_points) sums.trend.emplace_back();
        sums.trend.back().add(velocity, time_s);
        if (time_s >= wanted.from_s && time_s <= wanted.to_s) sums.within.add(velocity, time_s);
      }
      all[r] = std::move(sums);
    });
  });
  if (all[0].within.count < settling_s * grid.rate()) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("a band from {:g} Hz needs {:g} s at one speed with no gap: record for longer",
                    view.low_hz, 2 * settling_s));
  }
  view.span = all[0].within.span;
  for (std::size_t r = 0; r < all.size(); ++r) {
    Overall::Reading& reading = view.readings[r];
    if (all[r].trend.size() > 1 && 2 * all[r].trend.back().count < step_points) all[r].trend.pop_back();
    reading.velocity = all[r].within.rms();
    for (const VelocitySums::Step& step : all[r].trend) reading.trend.push_back(step.rms());
    if (view.zones) reading.zone = zone_of(reading.velocity, *view.zones);
  }
  for (const VelocitySums::Step& step : all[0].trend) {
    view.times_s.push_back(step.span.middle_s());
    view.speeds.push_back(subject.speed_over(step.span));
  }
  if (subject.is_sweep && !subject.given_speed) {
    view.warnings.push_back(
        {code::speed_not_steady,
         "the speed changes through the record, so the overall figure mixes speeds and has no "
         "zone: read the trend, or choose one --speed"});
    for (Overall::Reading& reading : view.readings) reading.zone.reset();
  }
  return view;
}

}  // namespace heavyspot::views
