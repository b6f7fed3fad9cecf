#include "balance/udl/signals.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "balance/known_unbalance.h"
#include "core/statistics.h"
#include "signal/band_pass.h"
#include "signal/recording.h"
#include "signal/tracking/steady_part.h"

namespace heavyspot::udl {
namespace {

/// The paper's 5 to 30 Hz, and its 500 samples a second, at 1500 rpm.
constexpr double lowest_order = 0.2;
constexpr double highest_order = 1.2;
constexpr double samples_a_turn = 20;
constexpr std::size_t turns_to_settle = 8;
constexpr std::size_t least_turns = 3 * turns_to_settle;
constexpr std::size_t most_turns = 400;
constexpr double highest_order_shown = 4;

const RunRecording& only_recording(const Job& job, const Run& run) {
  const auto is_recorded = [&](std::size_t s) { return run.is_recorded(s); };
  if (run.recordings.size() == 1 && std::ranges::all_of(sensors_read(job, run), is_recorded))
    return run.recordings.front();
  throw BadInput(
      code::bad_value,
      "the network learns from samples, so all sensors must be in one recording: for typed readings or "
      "several files write method = \"one-run\", which gives the same answer");
}

/// The times of the most marks that follow one another at the steady speed.
std::vector<double> unbroken_marks(const Track& track, const SteadyPart& part) {
  std::vector<double> best;
  std::vector<double> marks;
  for (const std::size_t turn : part.turns) {
    const double time_s = track.turns[turn].time_s;
    if (!marks.empty() && std::abs((time_s - marks.back()) * part.speed.si / two_pi - 1) > 0.2) marks.clear();
    marks.push_back(time_s);
    if (marks.size() > best.size()) best = marks;
    if (best.size() == most_turns) break;
  }
  if (best.size() >= least_turns) return best;
  throw CannotAnswer(
      code::not_enough_data,
      fmt::format(
          "the band-pass needs {} unbroken turns at one speed, and there are {}: record for longer, or write "
          "method = \"one-run\"",
          least_turns, best.size()));
}

/// Where evenly spaced instants fall among a recording's own, which need not be even.
class EvenGrid {
 public:
  EvenGrid(const std::vector<double>& times_s, double from_s, double to_s, double rate_hz) {
    std::size_t before = std::ranges::lower_bound(times_s, from_s) - times_s.begin();
    start_s = times_s[before];
    for (double time_s = start_s; time_s < to_s; time_s = start_s + places_.size() / rate_hz) {
      while (times_s[before + 1] <= time_s) ++before;
      places_.emplace_back(before, (time_s - times_s[before]) / (times_s[before + 1] - times_s[before]));
    }
  }

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  /// By the cubic through four neighbours (Catmull and Rom), as a straight line would shave the peaks.
  [[nodiscard]] std::vector<double> sample(const std::vector<float>& channel) const {
    std::vector<double> even;
    even.reserve(size());
    for (const auto& [i, t] : places_) {
      const double a = channel[i - 1], b = channel[i], c = channel[i + 1], d = channel[i + 2];
      even.push_back(b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
    return even;
  }

  double start_s = 0;

 private:
  std::vector<std::pair<std::size_t, double>> places_;
};

Vector angles_at(const std::vector<double>& marks, double start_s, double step_s, Index count) {
  Vector angles(count);
  std::size_t turn = 0;
  for (Index i = 0; i < count; ++i) {
    const double time_s = start_s + i * step_s;
    while (turn + 2 < marks.size() && marks[turn + 1] <= time_s) ++turn;
    angles(i) = two_pi * (time_s - marks[turn]) / (marks[turn + 1] - marks[turn]);
  }
  return angles;
}

void view_signal(const std::vector<double>& samples, double rate_hz, double turn_s, Trace& trace,
                 Spectrum& spectrum) {
  const auto start = samples.begin() + static_cast<std::ptrdiff_t>(turns_to_settle * turn_s * rate_hz);
  trace = {1 / rate_hz, {start, start + static_cast<std::ptrdiff_t>(turns_shown * turn_s * rate_hz)}};
  spectrum = amplitude_spectrum(std::vector<float>(samples.begin(), samples.end()), rate_hz);
  const auto lines = static_cast<std::size_t>(highest_order_shown / turn_s / spectrum.step_hz);
  spectrum.amplitudes.resize(std::min(spectrum.amplitudes.size(), lines));
}

std::size_t liveliest_sensor(const Job& job, const Run& run) {
  return std::ranges::max(sensors_read(job, run), {}, [&](std::size_t s) {
    return job.sensors[s].scale.unit.dimension == Dimension::force ? -1
                                                                   : std::abs(run.readings[s].value().value);
  });
}

Vector neighbours(const Vector& signal, double before, double here, double after) {
  const Index inner = signal.size() - 2;
  Vector sum = Vector::Zero(signal.size());
  sum.segment(1, inner) =
      before * signal.head(inner) + here * signal.segment(1, inner) + after * signal.tail(inner);
  return sum;
}

}  // namespace

Vector Signals::velocity(const Vector& signal) const {
  return speed / (2 * std::sin(speed * step_s)) * neighbours(signal, -1, 0, 1);
}

Vector Signals::acceleration(const Vector& signal) const {
  return square(speed) / (2 - 2 * std::cos(speed * step_s)) * neighbours(signal, 1, -2, 1);
}

Vector Signals::times(Phasor factor, const Vector& signal) const {
  return factor.real() * signal + factor.imag() / speed * velocity(signal);
}

Vector Signals::combine(const ComplexVector& factors) const {
  Vector sum = Vector::Zero(values.rows());
  for (Index s = 0; s < factors.size(); ++s) sum += times(factors(s), values.col(s));
  return sum;
}

Signals signals_of(const Job& job, const Run& run) {
  const RunRecording& recording = only_recording(job, run);
  const Track& track = *recording.track;
  const std::size_t shown = liveliest_sensor(job, run);
  const std::vector<double> marks =
      unbroken_marks(track, find_steady_part(track, run.readings[shown].value().speed));
  const std::vector<double> times_s = recording.samples->times_s();
  const double turn_s = (marks.back() - marks.front()) / (marks.size() - 1);
  const EvenGrid grid(times_s, marks.front(), marks.back(), track.rate_hz);
  const BandPass filter(lowest_order / turn_s, highest_order / turn_s, track.rate_hz);
  const Index stride = std::max(1L, std::lround(turn_s * track.rate_hz / samples_a_turn));
  const Index count = grid.size() / stride;

  Signals signals{two_pi / turn_s, stride / track.rate_hz, times_s.back() - times_s.front()};
  signals.angles = angles_at(marks, grid.start_s, signals.step_s, count);
  signals.values.setZero(count, std::ssize(job.sensors));
  signals.first_good = std::lround(turns_to_settle * turn_s / signals.step_s);
  signals.good_count = count - 2 * signals.first_good;
  signals.view.sensor = shown;
  for (const auto& [s, channel, calibration] : recording.inputs) {
    const Sensor& sensor = job.sensors[s];
    if (!run.readings[s] || sensor.importance == 0) continue;
    std::vector<double> samples = grid.sample(recording.samples->samples(channel));
    if (s == shown) view_signal(samples, track.rate_hz, turn_s, signals.view.raw, signals.view.raw_spectrum);
    filter.apply(samples);
    if (s == shown)
      view_signal(samples, track.rate_hz, turn_s, signals.view.filtered, signals.view.filtered_spectrum);
    const Phasor factor = calibration_factor(calibration, sensor.scale.unit.dimension, {signals.speed}) /
                          filter.gain(1 / turn_s);
    const Vector runout = std::abs(sensor.runout) * (signals.angles.array() + std::arg(sensor.runout)).cos();
    signals.values.col(s) =
        signals.times(factor, Vector::Map(samples.data(), count, Eigen::InnerStride<>(stride))) - runout;
  }
  return signals;
}

}  // namespace heavyspot::udl
