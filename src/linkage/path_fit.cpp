#include <utility>

#include "core/units.h"
#include "linkage/path.h"
#include "linkage/series_fit.h"
#include "linkage/words.h"

namespace heavyspot::linkage {
namespace {

// Shares of the path's size
constexpr double finest_tolerance = 2e-6;
constexpr double notable_miss = 5e-3;
constexpr double largest_miss = 2e-2;
constexpr double notable_bow = 2e-2;
/// With fewer points, scatter cannot be told from shape.
constexpr std::size_t points_to_judge_scatter = 20;

void drop_repeats(std::vector<Xy>& points, double size) {
  const auto same = [&](Xy a, Xy b) { return length_of(a - b) <= 1e-6 * size; };
  points.erase(std::unique(points.begin(), points.end(), same), points.end());
  if (points.size() > 1 && same(points.front(), points.back())) points.pop_back();
}

/// A CAD program gives a straight side by its two ends alone. On a smooth curve the outline would turn more
/// at the ends of a long chord than at the points beyond them; at a straight side's it turns less.
std::vector<Xy> with_straight_sides_filled(const std::vector<Xy>& points, double size) {
  const std::size_t count = points.size();
  const auto chord = [&](std::size_t i) { return points[(i + 1) % count] - points[i % count]; };
  const auto turn_after = [&](std::size_t i) {
    return std::atan2(std::abs(cross(chord(i), chord(i + 1))), dot(chord(i), chord(i + 1)));
  };
  std::vector<Xy> filled;
  for (std::size_t i = count; i < 2 * count; ++i) {
    const double length = length_of(chord(i));
    const double spacing = std::max({length_of(chord(i - 1)), length_of(chord(i + 1)), size / 100});
    const bool is_straight =
        length > 2 * spacing && turn_after(i - 1) < turn_after(i - 2) && turn_after(i) < turn_after(i + 1);
    const int pieces = is_straight ? static_cast<int>(std::ceil(length / spacing)) : 1;
    for (int k = 0; k < pieces; ++k)
      filled.push_back(points[i - count] + static_cast<double>(k) / pieces * chord(i));
  }
  return filled;
}

std::vector<double> chord_parameters(const std::vector<Xy>& points) {
  std::vector<double> along{0};
  for (std::size_t i = 1; i <= points.size(); ++i)
    along.push_back(along.back() + length_of(points[i % points.size()] - points[i - 1]));
  const double perimeter = along.back();
  along.pop_back();
  for (double& each : along) each *= two_pi / perimeter;
  return along;
}

std::vector<double> even_parameters(std::size_t count) {
  std::vector<double> along(count);
  for (std::size_t i = 0; i < count; ++i) along[i] = two_pi * i / count;
  return along;
}

/// Points of size 1 about the origin, each with its place along the curve.
class Outline {
 public:
  Outline(std::vector<Xy> points, std::vector<double> parameters)
      : points_(std::move(points)), parameters_(std::move(parameters)), fit_(points_, parameters_) {}

  struct Smoothed {
    double cutoff = 0;
    SeriesFit::Curve curve;
  };

  [[nodiscard]] Smoothed likeliest() const {
    Smoothed best = stiffest();
    // The search ends once the best is far behind.
    for (auto next = freer(best); next && next->curve.surprise < best.curve.surprise + 30;
         next = freer(*next)) {
      if (next->curve.surprise < best.curve.surprise) best = *next;
    }
    return best;
  }

  [[nodiscard]] Smoothed stiffest() const {
    if (auto curve = fit_.with_cutoff(1)) return {1, *std::move(curve)};
    throw BadInput(code::bad_value, "the points are too bunched to fix a curve: add points all round it");
  }

  /// Or the freest there is, if none comes so near.
  [[nodiscard]] Smoothed smoothest_within(double tolerance, Smoothed near) const {
    const auto is_near = [&](const SeriesFit::Curve& curve) { return miss(curve).distance <= tolerance; };
    while (!is_near(near.curve)) {
      auto next = freer(near);
      if (!next) return near;
      near = *std::move(next);
    }
    double too_low = 0.5;
    while (near.cutoff > 1.05 * too_low) {
      const double middle = std::sqrt(too_low * near.cutoff);
      if (auto curve = fit_.with_cutoff(middle); curve && is_near(*curve)) {
        near = {middle, *std::move(curve)};
      } else {
        too_low = middle;
      }
    }
    return near;
  }

  struct Miss {
    double distance = 0;
    std::size_t point = 0;
  };
  [[nodiscard]] Miss miss(const SeriesFit::Curve& curve) const {
    const ClosedPath path(curve.series);
    Miss worst;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const auto distance_at = [&](double place) { return length_of(path.at(place).value - points_[i]); };
      if (distance_at(parameters_[i]) <= worst.distance) continue;
      const double distance = distance_at(path.extreme_near(points_[i], -1, parameters_[i]));
      if (distance > worst.distance) worst = {distance, i};
    }
    return worst;
  }

  /// How far the curve strays from the straight line between a point and the next.
  [[nodiscard]] Miss bow(const SeriesFit::Curve& curve) const {
    const ClosedPath path(curve.series);
    Miss worst;
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const std::size_t next = (i + 1) % points_.size();
      const double span = parameters_[next] - parameters_[i] + (next == 0 ? two_pi : 0);
      const Xy chord = points_[next] - points_[i];
      for (const double share : {0.25, 0.5, 0.75}) {
        const Xy off = path.at(parameters_[i] + share * span).value - points_[i];
        const double distance = std::abs(cross(chord, off)) / length_of(chord);
        if (distance > worst.distance) worst = {distance, i};
      }
    }
    return worst;
  }

  /// Gives each point the arc length of its foot on `curve`, so that uneven spacing is not read as shape.
  void respace(const SeriesFit::Curve& curve) {
    const ClosedPath path(curve.series);
    const double step = path.knot_step();
    const auto arc = [&](double from, double to) {
      const auto pace = [&](double place) { return length_of(path.at(place).first); };
      return (to - from) / 6 * (pace(from) + 4 * pace((from + to) / 2) + pace(to));
    };
    std::vector<double> along{0};
    for (std::size_t k = 0; k < path.knots().size(); ++k)
      along.push_back(along.back() + arc(k * step, (k + 1) * step));
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const double foot = path.extreme_near(points_[i], -1, parameters_[i]);
      const double turns = std::floor(foot / two_pi);
      const double within = foot - turns * two_pi;
      const auto k = static_cast<std::size_t>(within / step);
      parameters_[i] = two_pi * (turns + (along[k] + arc(k * step, within)) / along.back());
    }
    fit_ = SeriesFit(points_, parameters_);
  }

 private:
  /// Nothing once the points no longer decide the curve.
  [[nodiscard]] std::optional<Smoothed> freer(const Smoothed& last) const {
    const double cutoff = 1.5 * last.cutoff;
    auto curve = cutoff <= fit_.highest_cutoff() ? fit_.with_cutoff(cutoff) : std::nullopt;
    return curve ? std::optional(Smoothed{cutoff, *std::move(curve)}) : std::nullopt;
  }

  std::vector<Xy> points_;
  std::vector<double> parameters_;
  SeriesFit fit_;
};

void require_usable(const std::vector<Xy>& points) {
  if (points.size() >= least_path_points && points.size() <= most_path_points) return;
  throw BadInput(points.size() > most_path_points ? code::too_large : code::bad_value,
                 fmt::format("there are {} distinct points: give from {} to {}, in order round the path",
                             points.size(), least_path_points, most_path_points));
}

/// `worst` and `bow` are shares of `size`.
Warnings doubts_about(const std::vector<Xy>& points, double size, const Outline::Miss& worst,
                      const Outline::Miss& bow) {
  const std::string missed = fmt::format(
      "a smooth path misses the point at {} by {}: check that point and the points' "
      "order, round any corner there, or allow it with a tolerance under [path]",
      in_mm(points[worst.point]), in_mm(worst.distance * size, 2));
  if (worst.distance > largest_miss) throw CannotAnswer(code::path_uncertain, missed);
  Warnings warnings;
  if (worst.distance > notable_miss) warnings.push_back({code::path_uncertain, missed});
  if (bow.distance > notable_bow) {
    warnings.push_back({code::path_uncertain,
                        fmt::format("after the point at {} the path bows {} from the straight line to the "
                                    "next: add points there if it should not",
                                    in_mm(points[bow.point]), in_mm(bow.distance * size, 2))});
  }
  return warnings;
}

}  // namespace

FittedPath fit_path(std::vector<Xy> points, std::optional<double> tolerance) {
  Bounds box;
  for (const Xy point : points) box.take(point);
  const double size = box.size();
  drop_repeats(points, size);
  require_usable(points);
  const std::vector<Xy> filled = with_straight_sides_filled(points, size);
  std::vector<Xy> scaled = filled;
  for (Xy& point : scaled) point = 1 / size * (point - box.middle());

  Outline outline(scaled, chord_parameters(scaled));
  const bool shows_scatter = filled.size() >= points_to_judge_scatter;
  const auto closest = [&] {
    return shows_scatter ? outline.likeliest()
                         : outline.smoothest_within(finest_tolerance, outline.stiffest());
  };
  for (int round = 0; round < 3; ++round) outline.respace(closest().curve);
  // Points from a formula, or logged at even times, are often simpler in their own count than in arc length.
  if (Outline even(scaled, even_parameters(scaled.size()));
      even.likeliest().curve.surprise < outline.likeliest().curve.surprise)
    outline = std::move(even);
  const Outline::Smoothed close = closest();
  const Outline::Miss stray = outline.miss(close.curve);
  const double allowed = tolerance ? *tolerance / size
                                   : std::max({finest_tolerance, 1.05 * stray.distance,
                                               shows_scatter ? 2.5 * close.curve.scatter : 0});
  SeriesFit::Curve curve = outline.smoothest_within(allowed, close).curve;
  const Outline::Miss miss = outline.miss(curve);
  if (tolerance && miss.distance > allowed) {
    throw CannotAnswer(code::path_uncertain,
                       fmt::format("a smooth path misses the point at {} by {} at best: raise the tolerance, "
                                   "or round the corner there",
                                   in_mm(filled[miss.point]), in_mm(miss.distance * size, 2)));
  }
  Warnings warnings =
      doubts_about(filled, size, tolerance ? Outline::Miss{} : stray, outline.bow(close.curve));

  for (ClosedPath::Harmonic& harmonic : curve.series)
    harmonic = {size * harmonic.cosine, size * harmonic.sine};
  curve.series[0].cosine = curve.series[0].cosine + box.middle();
  return {ClosedPath(curve.series), std::move(points), miss.distance * size, std::move(warnings)};
}

}  // namespace heavyspot::linkage
