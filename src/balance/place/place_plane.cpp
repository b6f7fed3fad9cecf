#include "balance/place/place_plane.h"

#include <algorithm>
#include <cmath>

#include "balance/place/drilling.h"
#include "balance/place/spread.h"
#include "balance/place/stock.h"

namespace heavyspot {
namespace {

/// Drilled holes are this many diameters apart, and no closer than half a degree.
constexpr double drill_pitch = 1.5;
constexpr double well_beyond = 0.05;

double angle_between(double a, double b) { return std::abs(std::remainder(a - b, two_pi)); }
double fitting_radius(const Plane& plane) { return plane.leverage() * plane.radius.value_or(Length()).si; }

/// What the new pieces must make, as masses where they go and with removals counted positive.
Phasor target_of(const Plane& plane, const Room& room, Phasor ideal) {
  return (plane.removes ? -1.0 : 1.0) * (ideal - room.base) / plane.leverage();
}

std::vector<Slot> open_holes(const Plane& plane, const Room& room) {
  std::vector<Slot> slots;
  for (int h = 0; h < std::ssize(plane.holes); ++h) {
    Slot slot{plane.holes[h].angle, h + 1, plane.max_per_hole, plane.max_mass_per_hole};
    for (const Piece& piece : room.staying) {
      if (piece.hole != slot.hole) continue;
      --slot.pieces;
      slot.mass -= std::abs(piece.mass);
    }
    if (!plane.holes[h].is_blocked && slot.pieces > 0 && slot.mass > 0) slots.push_back(slot);
  }
  return slots;
}

/// For a plane with no holes: the target's own angle, and for a drill a ring of places either side of it.
std::vector<Slot> free_slots(const Plane& plane, const Room& room, double angle) {
  if (!plane.drill || !plane.radius) return {{.angle = angle}};
  const double pitch = std::max(drill_pitch * plane.drill->diameter.si / fitting_radius(plane), radians(0.5));
  std::vector<Slot> slots;
  const int each_side = static_cast<int>(pi / 2 / pitch);
  for (int k = -each_side; k <= each_side; ++k) {
    const Slot slot{.angle = angle + k * pitch};
    const auto is_in_the_way = [&](const Piece& piece) {
      return angle_between(piece.angle, slot.angle) < pitch;
    };
    if (std::ranges::none_of(room.staying, is_in_the_way)) slots.push_back(slot);
  }
  return slots;
}

std::vector<Slot> slots_of(const Plane& plane, const Room& room, Phasor target) {
  return plane.holes.empty() ? free_slots(plane, room, std::arg(target)) : open_holes(plane, room);
}

Pieces drilled(const Plane& plane, const Room& room, Phasor target) {
  const auto cut = [&](double Cut::*measure, double amount) {
    return cut_for(*plane.drill, fitting_radius(plane), measure, amount);
  };
  std::vector<Slot> slots = slots_of(plane, room, target);
  for (Slot& slot : slots) slot.mass = cut(&Cut::mass, slot.mass).effect;
  // No hole counts for less of its mass than the deepest that there could be.
  const Cut deepest = cut(&Cut::mass, room.mass);
  Pieces pieces =
      spread(target, slots, plane.drill->is_radial ? room.mass * deepest.effect / deepest.mass : room.mass);
  for (Piece& piece : pieces) {
    const Cut hole = cut(&Cut::effect, piece.mass);
    piece.mass = hole.mass;
    piece.leverage = hole.effect / hole.mass;
    piece.depth = {hole.depth};
  }
  return pieces;
}

StockChoices choices_for(const Plane& plane, const Room& room, Phasor target) {
  if (plane.drill) return {{drilled(plane, room, target)}};
  if (plane.stock.empty()) return {{spread(target, slots_of(plane, room, target), room.mass)}};
  const StockRules rules{plane.stock, plane.max_pieces, room.mass, plane.tolerance * std::abs(target)};
  if (plane.holes.empty()) return {{swing_stock(target, rules)}};
  return search_stock(target, open_holes(plane, room), rules);
}

}  // namespace

std::vector<Placement> ways_to_place(const Plane& plane, const Room& room, Phasor ideal) {
  StockChoices choices = choices_for(plane, room, target_of(plane, room, ideal));
  std::vector<Placement> placements;
  for (Pieces& pieces : choices.ways) {
    for (Piece& piece : pieces) {
      piece.leverage *= plane.leverage();
      if (plane.removes) piece.mass = -piece.mass;
    }
    std::ranges::stable_sort(pieces, {}, &Piece::hole);
    const Phasor weight = room.base + total_weight(pieces);
    placements.push_back({room.kept, std::move(pieces), weight, choices.is_proven});
  }
  return placements;
}

bool is_out_of_reach(const Plane& plane, const Room& room, Phasor ideal) {
  const Phasor target = target_of(plane, room, ideal);
  std::vector<Slot> slots = slots_of(plane, room, target);
  double most_mass = room.mass;
  if (!plane.stock.empty()) {
    most_mass = std::min(most_mass, plane.max_pieces * plane.stock.front());
    for (Slot& slot : slots) {
      if (slot.hole) slot.mass = std::min(slot.mass, slot.pieces * plane.stock.front());
    }
  }
  const Pieces closest = plane.drill ? drilled(plane, room, target) : spread(target, slots, most_mass);
  return std::abs(total_weight(closest) - target) > well_beyond * std::abs(target);
}

}  // namespace heavyspot
