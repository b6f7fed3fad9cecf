#include "gear/rating.h"

#include <fmt/format.h>

#include <algorithm>

#include "gear/agma.h"
#include "gear/networks.h"

namespace heavyspot::gear {
namespace {

/// Nothing if the data are missing or out of range. Data that contradict each other are still an error.
template <class Action>
auto if_possible(const Action& action, Warning* refusal = nullptr) -> std::optional<decltype(action())> {
  try {
    return action();
  } catch (const Error& error) {
    if (error.code() != code::missing_key && error.code() != code::out_of_range) throw;
    if (refusal != nullptr) *refusal = {error.code(), error.what()};
    return std::nullopt;
  }
}

double factor_by(const Rating& rating, FactorMethod method, double velocity) {
  const GearPair& pair = rating.pair;
  if (method == FactorMethod::agma) return AgmaCurve(accuracy_of(pair), pair.in_us_form)(velocity);
  if (method == FactorMethod::network) return network_factor(accuracy_of(pair), velocity);
  const ToothMesh mesh = rating.mesh ? *rating.mesh : mesh_of(pair);
  if (method == FactorMethod::iso_c) return method_c(pair, mesh, velocity);
  return method_b(tooth_errors(pair, mesh, velocity), mesh.contact_ratio + mesh.overlap_ratio,
                  velocity / mesh.resonance_velocity, mesh.load_n_mm);
}

Warnings warnings_of(const Rating& rating, const ToothMesh& mesh) {
  Warnings all;
  const SpeedRange range = speed_range(rating.velocity / mesh.resonance_velocity, mesh.load_n_mm);
  if (range != SpeedRange::subcritical) {
    all.push_back(
        {code::gear_resonance,
         fmt::format("the teeth resonate from {:.1f} to {:.1f} m/s, and these gears {}. Only ISO method B "
                     "allows for that",
                     resonance_start(mesh.load_n_mm) * mesh.resonance_velocity,
                     resonance_end * mesh.resonance_velocity,
                     range == SpeedRange::resonance ? "run there: change the speed or the numbers of teeth"
                                                    : "pass through it on the way to their speed")});
  }
  for (const auto& [method, value, refusal] : rating.factors) {
    if (method == FactorMethod::iso_c && value &&
        speed_index(rating.pair, rating.velocity) > index_of_unit_k3) {
      all.push_back({code::gear_method_stretched, "method C is rough at this speed: prefer method B"});
    }
    if (method == FactorMethod::iso_b && value > 2) {
      all.push_back({code::gear_method_stretched,
                     "above a Kv of 2 the teeth part and strike again, which method B does "
                     "not describe: use more accurate gears, or a narrower face"});
    }
  }
  return all;
}

}  // namespace

Rating rate(const GearPair& pair, std::optional<FactorMethod> only) {
  Rating rating{pair, at_place("the pair", [&] { return pair.pitch_line_velocity(); })};
  rating.pinion_speed = if_possible([&] { return 2 * rating.velocity / pair.pitch_diameter(0); });
  rating.accuracy = if_possible([&] { return accuracy_of(pair); });
  rating.mesh = if_possible([&] { return mesh_of(pair); });
  for (const FactorMethod method :
       {FactorMethod::agma, FactorMethod::iso_b, FactorMethod::iso_c, FactorMethod::network}) {
    if (only && method != *only) continue;
    DynamicFactor& factor = rating.factors.emplace_back(DynamicFactor{method});
    factor.value = if_possible([&] { return factor_by(rating, method, rating.velocity); }, &factor.refusal);
  }
  if (rating.mesh) rating.warnings = warnings_of(rating, *rating.mesh);
  return rating;
}

void require_a_factor(const Rating& rating) {
  std::vector<std::string> wants;
  if (std::ranges::any_of(rating.factors, [](const DynamicFactor& each) { return each.value.has_value(); }))
    return;
  for (const auto& [method, value, refusal] : rating.factors) {
    if (refusal.code == code::out_of_range) throw CannotAnswer(refusal.code, refusal.message);
    wants.push_back(
        fmt::format("{} {}", factor_method_names[static_cast<std::size_t>(method)], refusal.message));
  }
  throw BadInput(code::missing_key, fmt::format("{}", fmt::join(wants, "; ")));
}

std::optional<double> factor_at(const Rating& rating, FactorMethod method, double velocity) {
  return if_possible([&] { return factor_by(rating, method, velocity); });
}

}  // namespace heavyspot::gear
