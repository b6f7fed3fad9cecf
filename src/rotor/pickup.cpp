#include "rotor/pickup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

double nearest_bearing(const Rotor& rotor, double position) {
  return std::ranges::min(bearing_positions(rotor), {}, [&](double at) { return std::abs(at - position); });
}

std::optional<std::size_t> pedestal_at(const Rotor& rotor, double position) {
  for (const std::size_t bearing : bearings_at(rotor, position)) {
    if (rotor.supports[bearing].on) return rotor.supports[bearing].on;
  }
  return std::nullopt;
}

Tap motion_tap(const Shape& shape, Dimension reads, const Eigen::Vector2d& along) {
  if (reads == Dimension::length) return {.shape = shape, .displacement = along};
  if (reads == Dimension::velocity) return {.shape = shape, .velocity = along};
  return {.shape = shape, .acceleration = along};
}

}  // namespace

std::vector<std::size_t> bearings_at(const Rotor& rotor, double position) {
  const double nearest = nearest_bearing(rotor, position);
  std::vector<std::size_t> found;
  if (std::abs(nearest - position) > rotor.length() / 50) return found;
  for (std::size_t i = 0; i < rotor.supports.size(); ++i) {
    const Support& support = rotor.supports[i];
    if (!support.carries && support.kind == Support::Kind::bearing && support.position == nearest) {
      found.push_back(i);
    }
  }
  return found;
}

std::vector<std::size_t> supports_under(const Rotor& rotor, double position) {
  if (const auto pedestal = pedestal_at(rotor, position)) return {mount_of(rotor, *pedestal)};
  std::vector<std::size_t> bearings = bearings_at(rotor, position);
  if (bearings.empty()) {
    throw BadInput(
        code::bad_value,
        fmt::format("a force sensor lies under a bearing, and there is none at {:g} mm: the nearest "
                    "is at {:g} mm",
                    position * 1e3, nearest_bearing(rotor, position) * 1e3));
  }
  return bearings;
}

std::vector<Tap> taps_of(const Pickup& pickup, const Rotor& rotor, const Mesh& mesh, double speed) {
  const Eigen::Vector2d along = pickup.along();
  std::vector<Tap> taps;
  if (pickup.reads == Dimension::force) {
    for (const std::size_t i : supports_under(rotor, pickup.position)) {
      const auto [stiffness, damping, mass] = rotor.supports[i].coefficients.at(speed);
      taps.push_back({mesh.stretch(rotor.supports[i]), -stiffness.transpose() * along,
                      -damping.transpose() * along, -mass.transpose() * along});
    }
    return taps;
  }
  const auto pedestal = pickup.target == Target::shaft ? std::nullopt : pedestal_at(rotor, pickup.position);
  const bool on_pedestal = pedestal && pickup.target == Target::housing;
  if (!on_pedestal) taps.push_back(motion_tap(mesh.deflection(pickup.position), pickup.reads, along));
  if (pedestal) {
    const Shape housing = Shape::of(mesh.pedestal_freedom(*pedestal));
    taps.push_back(motion_tap(housing, pickup.reads, (on_pedestal ? 1 : -1) * along));
  }
  return taps;
}

}  // namespace heavyspot
