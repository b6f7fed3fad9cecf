#include "linkage/path.h"

#include <array>

#include "core/units.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t knot_count = 1024;

const std::array<Xy, knot_count>& knot_directions() {
  static const auto directions = [] {
    std::array<Xy, knot_count> all;
    for (std::size_t i = 0; i < knot_count; ++i) all[i] = towards(two_pi * i / knot_count);
    return all;
  }();
  return directions;
}

}  // namespace

ClosedPath::ClosedPath(std::span<const Harmonic> series) : knots_(knot_count) {
  const auto& directions = knot_directions();
  for (std::size_t k = 0; k < series.size(); ++k) {
    const auto order = static_cast<double>(k);
    for (std::size_t i = 0; i < knot_count; ++i) {
      const auto [cosine, sine] = directions[i * k % knot_count];
      const Xy term = cosine * series[k].cosine + sine * series[k].sine;
      Jet<Xy>& knot = knots_[i];
      knot = {knot.value + term, knot.first + order * (cosine * series[k].sine - sine * series[k].cosine),
              knot.second - order * order * term};
    }
  }
}

ClosedPath ClosedPath::circle(Xy centre, double radius) {
  return ClosedPath(std::array{Harmonic{centre, {}}, Harmonic{{radius, 0}, {0, radius}}});
}

double ClosedPath::knot_step() const { return two_pi / knots_.size(); }

Jet<Xy> ClosedPath::at(double parameter) const {
  constexpr double step = two_pi / knot_count;
  const double place = parameter / step;
  const double whole = std::floor(place);
  const auto i = static_cast<std::size_t>(static_cast<long>(whole));  // Wraps rightly, as the count is 2ⁿ.
  return between(knots_[i % knot_count], knots_[(i + 1) % knot_count], step, place - whole);
}

ClosedPath ClosedPath::reversed() const {
  ClosedPath back = *this;
  std::reverse(back.knots_.begin() + 1, back.knots_.end());
  for (Jet<Xy>& knot : back.knots_) knot.first = -1 * knot.first;
  return back;
}

Bounds ClosedPath::bounds() const {
  Bounds box;
  for (const Jet<Xy>& knot : knots_) box.take(knot.value);
  return box;
}

bool ClosedPath::encloses(Xy point) const {
  int winding = 0;
  Xy last = knots_.back().value - point;
  for (const Jet<Xy>& knot : knots_) {
    const Xy next = knot.value - point;
    const int rises = static_cast<int>(next.y > 0) - static_cast<int>(last.y > 0);
    if (rises != 0 && rises * cross(last, next) >= 0) winding += rises;
    last = next;
  }
  return winding != 0;
}

double ClosedPath::extreme_near(Xy point, int sense, double guess) const {
  const double longest = 8 * knot_step();
  for (int iteration = 0; iteration < 30; ++iteration) {
    const Jet<Xy> here = at(guess);
    const Xy ray = here.value - point;
    const double slope = sense * dot(ray, here.first);
    const double bend = std::abs(dot(here.first, here.first) + dot(ray, here.second));
    const double step = std::clamp(slope / (bend + 1e-300), -longest, longest);
    guess += step;
    if (std::abs(step) < 1e-9) break;
  }
  return guess;
}

double ClosedPath::extreme(Xy point, int sense) const {
  const auto merit = [&](Xy place) { return sense * dot(place - point, place - point); };
  double best = 0;
  double best_merit = -HUGE_VAL;
  double before = merit(knots_[knot_count - 1].value);
  double here = merit(knots_[0].value);
  // Every local extreme is refined, as two may tie to within the knots' spacing.
  for (std::size_t i = 0; i < knot_count; ++i) {
    const double after = merit(knots_[(i + 1) % knot_count].value);
    if (here >= before && here > after) {
      const double parameter = extreme_near(point, sense, i * knot_step());
      if (const double found = merit(at(parameter).value); found > best_merit) {
        best = parameter;
        best_merit = found;
      }
    }
    before = here;
    here = after;
  }
  return best;
}

}  // namespace heavyspot::linkage
