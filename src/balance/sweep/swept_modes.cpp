#include "balance/sweep/swept_modes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "balance/solve/span.h"
#include "core/statistics.h"
#include "signal/tracking/pace.h"

namespace heavyspot {
namespace {

constexpr double smoothing_width = 0.8;
/// A peak must reach this share of its channel's highest, and fall on both sides by this share of itself.
constexpr double least_peak_height = 0.06;
constexpr double least_peak_dip = 0.12;
constexpr double most_swept_damping = 0.4;
constexpr std::size_t most_swept_modes = 10;

/// A leg through windows wide enough to take out its beats. Each channel's highest value is 1.
struct SmoothedLeg {
  explicit SmoothedLeg(const SweepVectors& leg) : windows(Pace(leg.turns).windows(smoothing_width)) {
    vectors.resize(std::ssize(windows), leg.vectors.cols());
    noise.resize(vectors.rows(), vectors.cols());
    for (Index w = 0; w < vectors.rows(); ++w) {
      const Window& window = windows[w];
      speeds.push_back(window.mean([&](Index k) { return leg.turns[k].speed; }));
      for (Index c = 0; c < vectors.cols(); ++c) {
        vectors(w, c) = window.mean([&](Index k) { return leg.vectors(k, c); });
        noise(w, c) = std::sqrt(
            window.mean([&](Index k) { return window.weights[k - window.first] * leg.variances(k, c); }));
      }
    }
    for (Index c = 0; c < vectors.cols() && vectors.rows() > 0; ++c) {
      const double size =
          std::max(vectors.col(c).cwiseAbs().maxCoeff(), 30 * noise.col(c).maxCoeff()) + 1e-300;
      vectors.col(c) /= size;
      noise.col(c) /= size;
    }
  }

  std::vector<Window> windows;
  std::vector<double> speeds;
  ComplexMatrix vectors;
  Matrix noise;
};

/// How far the curve falls from point `top`, going `way`, before it rises higher.
double dip_beside(const Vector& heights, Index top, Index way) {
  double lowest = heights(top);
  for (Index k = top + way; k >= 0 && k < heights.size() && heights(k) <= heights(top); k += way)
    lowest = std::min(lowest, heights(k));
  return heights(top) - lowest;
}

/// The most prominent first. Peaks of several channels at one speed are one.
std::vector<double> peak_speeds(const SmoothedLeg& leg) {
  std::vector<std::pair<double, Index>> peaks;
  for (Index c = 0; c < leg.vectors.cols(); ++c) {
    const Vector heights = leg.vectors.col(c).cwiseAbs();
    for (Index w = 1; w + 1 < heights.size(); ++w) {
      const double dip = std::min(dip_beside(heights, w, -1), dip_beside(heights, w, 1));
      if (heights(w) > least_peak_height && dip > std::max(least_peak_dip * heights(w), 6 * leg.noise(w, c)))
        peaks.emplace_back(dip, w);
    }
  }
  std::ranges::sort(peaks, std::greater());
  std::vector<double> speeds;
  for (const auto& peak : peaks) {
    const Index w = peak.second;
    const double apart =
        std::max(0.8 * std::abs(leg.speeds[w + 1] - leg.speeds[w - 1]), 0.03 * leg.speeds[w]);
    if (speeds.size() < most_swept_modes &&
        std::ranges::none_of(speeds, [&](double speed) { return std::abs(speed - leg.speeds[w]) < apart; }))
      speeds.push_back(leg.speeds[w]);
  }
  return speeds;
}

/// The envelope at each turn of y′ = λ y + Ω² e^{iθ}, through the tracker's two-turn Hann window. The
/// conjugate pole adds only a smooth background.
std::vector<Phasor> driven_oscillator(const std::vector<SweepPoint>& turns, Phasor pole) {
  constexpr Index parts = 4;
  const auto steady = [&](double speed) { return square(speed) / (Phasor(0, speed) - pole); };
  std::vector<Phasor> fine{steady(turns[0].speed)};
  for (std::size_t k = 1; k < turns.size(); ++k) {
    const double step_s = (turns[k].time_s - turns[k - 1].time_s) / parts;
    for (Index n = 0; n < parts; ++n) {
      const double speed = std::lerp(turns[k - 1].speed, turns[k].speed, (n + 0.5) / parts);
      fine.push_back(steady(speed) +
                     std::exp((pole - Phasor(0, speed)) * step_s) * (fine.back() - steady(speed)));
    }
  }
  std::vector<Phasor> envelope(turns.size());
  for (Index n = 1 - parts; n < parts; ++n) {
    const double weight = (1 + std::cos(pi * n / parts)) / (2 * parts);
    for (Index k = 0; k < std::ssize(turns); ++k)
      envelope[k] += weight * fine[std::clamp(k * parts + n, Index{0}, std::ssize(fine) - 1)];
  }
  return envelope;
}

/// Fits ln ω and ln ζ of every mode, in turn in `x`, to all channels. Their amplitudes and a smooth
/// background are projected out.
class OscillatorFit {
 public:
  OscillatorFit(const SweepVectors& leg, const SmoothedLeg& smoothed, const std::vector<double>& peaks)
      : leg_(leg), smoothed_(smoothed) {
    for (Index w = 0; w < std::ssize(smoothed.speeds); ++w) {
      const auto is_near = [&](double peak) { return std::abs(smoothed.speeds[w] / peak - 1) < 0.35; };
      if (std::ranges::any_of(peaks, is_near)) rows_.push_back(w);
    }
    if (rows_.size() < 4 * peaks.size() + 8) {
      rows_.resize(smoothed.speeds.size());
      std::iota(rows_.begin(), rows_.end(), 0);
    }
  }

  void descend(Vector& x) const {
    constexpr double nudge = 1e-5;
    ComplexMatrix modes = columns(x);
    Vector misses = residuals(modes);
    for (int round = 0; round < 30; ++round) {
      Residuals linear{ComplexMatrix(misses.size(), x.size()), misses.cast<Phasor>()};
      for (Index j = 0; j < x.size(); ++j) {
        ComplexMatrix nudged = modes;
        nudged.col(j / 2) = column(x + nudge * Vector::Unit(x.size(), j), j / 2);
        linear.matrix.col(j) = ((residuals(nudged) - misses) / nudge).cast<Phasor>();
      }
      const Vector limits = Eigen::Vector2d(0.04, 0.7).replicate(x.size() / 2, 1);
      Vector step = least_squares(linear).x.real().cwiseMin(limits).cwiseMax(-limits);
      const double before = misses.squaredNorm();
      for (int attempt = 0; attempt < 6 && !(misses.squaredNorm() < before); ++attempt, step /= 2) {
        modes = columns(x + step);
        misses = residuals(modes);
        if (misses.squaredNorm() < before) x += step;
      }
      if (!(misses.squaredNorm() < 0.9999 * before)) return;
    }
  }

 private:
  [[nodiscard]] ComplexVector column(const Vector& x, Index mode) const {
    const std::vector<Phasor> envelope =
        driven_oscillator(leg_.turns, std::exp(x(2 * mode)) * Phasor(-std::exp(x(2 * mode + 1)), 1));
    return ComplexVector::NullaryExpr(std::ssize(rows_), [&](Index n) {
      return smoothed_.windows[rows_[n]].mean([&](Index k) { return envelope[k]; });
    });
  }

  [[nodiscard]] ComplexMatrix columns(const Vector& x) const {
    ComplexMatrix all(rows_.size(), x.size() / 2);
    for (Index mode = 0; mode < all.cols(); ++mode) all.col(mode) = column(x, mode);
    return all;
  }

  [[nodiscard]] Vector residuals(const ComplexMatrix& modes) const {
    Span span(modes.rows(), modes.cols() + 4);
    for (const int power : {0, 1, 2, 4})
      span.include(ComplexVector::NullaryExpr(
          modes.rows(), [&](Index n) { return Phasor(std::pow(smoothed_.speeds[rows_[n]], power)); }));
    for (Index mode = 0; mode < modes.cols(); ++mode) span.include(modes.col(mode));
    ComplexMatrix left(modes.rows(), smoothed_.vectors.cols());
    for (Index c = 0; c < left.cols(); ++c) left.col(c) = span.split(smoothed_.vectors(rows_, c)).own;
    return interleaved(left.reshaped());
  }

  const SweepVectors& leg_;
  const SmoothedLeg& smoothed_;
  std::vector<Index> rows_;
};

}  // namespace

std::vector<SweptMode> find_swept_modes(const SweepVectors& leg) {
  const SmoothedLeg smoothed(leg);
  const std::vector<double> peaks = peak_speeds(smoothed);
  if (peaks.empty()) return {};
  Vector x(2 * peaks.size());
  for (Index m = 0; m < std::ssize(peaks); ++m) x.segment<2>(2 * m) << std::log(peaks[m]), std::log(0.03);
  OscillatorFit(leg, smoothed, peaks).descend(x);
  std::vector<SweptMode> modes;
  for (Index m = 0; m < std::ssize(peaks); ++m) {
    const double slope = std::exp(x(2 * m + 1));
    const SweptMode mode{std::exp(x(2 * m)), slope / std::hypot(1, slope)};
    if (mode.damping_ratio < most_swept_damping && std::abs(mode.speed / peaks[m] - 1) < 0.2)
      modes.push_back(mode);
  }
  std::ranges::sort(modes, {}, &SweptMode::speed);
  return modes;
}

}  // namespace heavyspot
