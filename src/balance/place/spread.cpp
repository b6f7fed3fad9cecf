#include "balance/place/spread.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/matrix.h"

namespace heavyspot {
namespace {

/// Across a wide gap between slots, more than this many times the target would mostly cancel itself.
constexpr double most_times_target = 3;
/// A piece under this share of the target is not worth fitting.
constexpr double least_piece = 5e-4;

/// The slots as seen from a target of 1 at 0°, by rising angle.
struct Fan {
  std::vector<Phasor> directions;
  Vector room;
  double most_mass = 0;

  [[nodiscard]] Index size() const { return room.size(); }
  [[nodiscard]] Phasor sum_of(const Vector& masses) const {
    return std::inner_product(directions.begin(), directions.end(), masses.data(), Phasor());
  }
};

double cross(Phasor a, Phasor b) { return std::imag(std::conj(a) * b); }
double along(Phasor a, Phasor b) { return std::real(std::conj(a) * b); }

/// The linear program's optimum is an arc of full slots about the target with a part load at each end.
/// All zero if no arc makes the target.
Vector lightest_arc(const Fan& fan) {
  const Index split = std::ranges::count_if(fan.directions, [](Phasor u) { return std::arg(u) <= 0; });
  Vector best = Vector::Zero(fan.size());
  double least = fan.most_mass * (1 + 1e-9);
  Phasor rest_of_left = 1;
  double mass_of_left = 0;
  for (Index i = split - 1; i >= 0; --i) {
    Phasor rest = rest_of_left;
    double mass = mass_of_left;
    for (Index j = split; j < fan.size() && mass < least; ++j) {
      const double gap = cross(fan.directions[i], fan.directions[j]);
      if (gap < 1e-12) break;
      const double first = cross(rest, fan.directions[j]) / gap;
      const double last = cross(fan.directions[i], rest) / gap;
      if (std::min({first, last, fan.room(i) - first, fan.room(j) - last}) > -1e-12 &&
          mass + first + last < least) {
        least = mass + first + last;
        best.setZero();
        best.segment(i, j - i) = fan.room.segment(i, j - i);
        best(i) = first;
        best(j) = last;
      }
      rest -= fan.room(j) * fan.directions[j];
      mass += fan.room(j);
    }
    rest_of_left -= fan.room(i) * fan.directions[i];
    mass_of_left += fan.room(i);
  }
  return best;
}

/// The masses whose sum reaches farthest in `direction`.
Vector farthest_load(const Fan& fan, Phasor direction) {
  std::vector<Index> order(fan.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](Index i) { return along(direction, fan.directions[i]); });
  Vector masses = Vector::Zero(fan.size());
  double left = fan.most_mass;
  for (const Index i : order) {
    if (along(direction, fan.directions[i]) <= 1e-12 * std::abs(direction)) break;
    masses(i) = std::min(left, fan.room(i));
    left -= masses(i);
  }
  return masses;
}

Vector closest_between(const Fan& fan, const Vector& from, const Vector& to) {
  const Phasor edge = fan.sum_of(to - from);
  if (edge == 0.0) return from;
  return from + std::clamp(along(edge, 1.0 - fan.sum_of(from)) / std::norm(edge), 0.0, 1.0) * (to - from);
}

/// What the slots can make is a polygon, and the target is outside it. This walks to its nearest edge.
Vector closest_load(const Fan& fan) {
  const auto miss = [&](const Vector& masses) { return 1.0 - fan.sum_of(masses); };
  Vector closest = Vector::Zero(fan.size());
  Vector first_end = closest;
  Vector second_end = closest;
  for (int count = 0; count < 100; ++count) {
    const Vector corner = farthest_load(fan, miss(closest));
    if (along(miss(closest), fan.sum_of(corner - closest)) < 1e-14) break;
    const Vector from_first = closest_between(fan, first_end, corner);
    const Vector from_second = closest_between(fan, second_end, corner);
    const bool first_is_closer = std::abs(miss(from_first)) < std::abs(miss(from_second));
    closest = first_is_closer ? from_first : from_second;
    (first_is_closer ? second_end : first_end) = corner;
  }
  return closest;
}

}  // namespace

Pieces spread(Phasor target, std::vector<Slot> slots, double most_mass) {
  const double size = std::abs(target);
  if (size == 0 || slots.empty()) return {};
  const auto direction_of = [&](const Slot& slot) { return std::polar(1.0, slot.angle - std::arg(target)); };
  std::ranges::sort(slots, {}, [&](const Slot& slot) { return std::arg(direction_of(slot)); });
  Fan fan{{}, Vector(std::ssize(slots)), std::min(most_times_target, most_mass / size)};
  for (Index i = 0; i < fan.size(); ++i) {
    fan.directions.push_back(direction_of(slots[i]));
    fan.room(i) = std::min(slots[i].mass / size, fan.most_mass);
  }
  const Vector exact = lightest_arc(fan);
  const Vector masses = exact.sum() > 0 ? exact : closest_load(fan);
  Pieces pieces;
  for (Index i = 0; i < fan.size(); ++i) {
    if (masses(i) >= least_piece * std::min(masses.sum(), fan.room(i)) && masses(i) > 0) {
      pieces.push_back(slots[i].holding(std::min(size * masses(i), slots[i].mass)));
    }
  }
  return pieces;
}

}  // namespace heavyspot
