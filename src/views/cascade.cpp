#include "views/cascade.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/statistics.h"
#include "signal/tracking/sweep.h"

namespace heavyspot::views {
namespace {

constexpr std::size_t most_cascade_values = 1 << 22;

/// Short enough that the lines reach 10X, and that in a sweep 1X moves by less than a line within a segment.
UsualCut usual_row(const Subject& subject, std::size_t rows, double fastest) {
  const std::size_t lines =
      std::clamp<std::size_t>(most_cascade_values / (rows * subject.signals.size()), 3, 1001) - 1;
  double seconds = std::min(subject.duration_s() / 25, 1.0);
  if (subject.is_sweep) {
    std::vector<double> rates;
    for (const SweepPoint& point : speed_curve(*subject.track))
      rates.push_back(std::abs(point.acceleration) / two_pi);
    seconds = 1 / std::sqrt(quantile(rates, 0.75) + 1e-9);
  }
  const double to_reach_s = fastest > 0 ? lines * two_pi / (10 * fastest) : HUGE_VAL;
  return {.seconds = std::min({std::clamp(seconds, 0.25, 2.0), subject.duration_s() / 4, to_reach_s}),
          .least_samples = std::max(64.0, fastest > 0 ? 4 * two_pi / fastest * subject.rate_hz() : 0),
          .turns = 8,
          .most_lines = lines};
}

bool is_one_leg(const std::vector<double>& speeds) {
  const auto [least, most] = std::ranges::minmax(speeds);
  return std::abs(speeds.back() - speeds.front()) > 0.8 * (most - least);
}

/// The segments of one row, so far.
struct RowSums {
  std::vector<LineAverage> signals;
  std::size_t count = 0;
  double time_s = 0;
  double speed = 0;
  std::size_t speeds = 0;
};

Cascade::Row finished_row(const RowSums& sums, const Subject& subject, const Cut& cut,
                          std::vector<std::vector<double>>& gains) {
  Cascade::Row row{sums.time_s / sums.count};
  if (sums.speeds > 0) row.speed = Speed{sums.speed / sums.speeds};
  // Only on an angular grid do the lines' frequencies differ from row to row.
  if (cut.grid.is_angular()) gains.clear();
  while (gains.size() < subject.signals.size()) {
    const Signal& signal = subject.signals[gains.size()];
    std::vector<double>& own = gains.emplace_back(cut.lines, detector_gain(cut.options.detector));
    for (std::size_t k = 0; k < cut.lines; ++k) own[k] *= cut.gain(signal, k * cut.step, row.speed);
  }
  for (std::size_t c = 0; c < gains.size(); ++c) {
    std::ranges::transform(sums.signals[c].amplitudes(), gains[c],
                           row.amplitudes.emplace_back(cut.lines).begin(), std::multiplies());
  }
  return row;
}

}  // namespace

Cascade cascade_of(const Subject& subject, const WaterfallOptions& options) {
  if (options.is_against_speed == true) subject.require_track("a waterfall against speed needs a key-phase");
  const std::vector<double> speeds =
      subject.track ? smoothed_speeds(*subject.track) : std::vector{subject.given_speed.value_or(Speed()).si};
  const bool is_against_speed = options.is_against_speed.value_or(subject.is_sweep && is_one_leg(speeds));
  const auto [slowest, fastest] = std::ranges::minmax(speeds);
  const double speed_step = std::max((fastest - slowest) / options.rows, 1e-9);
  SpectrumOptions wanted = options.spectrum;
  // A tone that moves through the lines would be thinned out by a mean.
  wanted.averaging = wanted.averaging.value_or(Averaging::peak);

  std::map<std::size_t, RowSums> open;
  std::vector<Cascade::Row> rows;
  std::vector<std::vector<double>> gains;
  const auto close_rows = [&](const Cut& cut) {
    for (const auto& [number, sums] : open) rows.push_back(finished_row(sums, subject, cut, gains));
    open.clear();
  };
  double elapsed_s = 0;  // Without gaps
  double last_end_s = 0;
  const auto add = [&, least = slowest](const Cut& cut, const Segment& segment) {
    if ((rows.size() + open.size()) * cut.lines * subject.signals.size() > most_cascade_values) {
      throw BadInput(code::too_large,
                     "the waterfall would hold over 4 million values: lower --rows, --lines or "
                     "--top, or choose fewer channels with --channel");
    }
    const std::optional<Speed> speed = subject.track ? subject.speed_over(segment.span) : subject.given_speed;
    const double length_s = segment.span.to_s - segment.span.from_s;
    elapsed_s += std::min(segment.span.to_s - std::exchange(last_end_s, segment.span.to_s), length_s);
    if (is_against_speed && !speed) return;
    const double place = is_against_speed ? (speed->si - least) / speed_step
                                          : options.rows * (elapsed_s - length_s / 2) / subject.duration_s();
    const auto number = static_cast<std::size_t>(std::clamp<double>(place, 0, options.rows - 1));
    if (!is_against_speed && !open.contains(number)) close_rows(cut);
    RowSums& sums = open[number];
    sums.signals.resize(segment.signals.size(), LineAverage(*wanted.averaging));
    for (std::size_t c = 0; c < sums.signals.size(); ++c) sums.signals[c].add(segment.signals[c]);
    ++sums.count;
    sums.time_s += segment.span.middle_s();
    sums.speed += speed.value_or(Speed()).si;
    sums.speeds += speed ? 1 : 0;
  };
  const Cut cut = take_segments(subject, {}, wanted, usual_row(subject, options.rows, fastest), add);
  close_rows(cut);
  if (rows.empty()) {
    throw CannotAnswer(code::not_enough_data,
                       "the key-phase gives no speed for any segment: use --against time, or lower --lines");
  }
  return {cut, is_against_speed, std::move(rows)};
}

}  // namespace heavyspot::views
