#include "gear/iso.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/statistics.h"
#include "core/units.h"

namespace heavyspot::gear {
namespace {

constexpr double supercritical_start = 1.5;

/// The tolerances of ISO 1328-1:1995 at grade 5 for the larger gear, in µm. Each grade multiplies them by √2.
struct GradeFive {
  double pitch = 0;
  double form = 0;
};

GradeFive grade_five(const GearPair& pair) {
  const double module = 1e3 * needed(pair.module, "module");
  const double root_diameter = std::sqrt(1e3 * std::max(pair.pitch_diameter(0), pair.pitch_diameter(1)));
  return {0.3 * (module + 0.4 * root_diameter) + 4, 2.5 * std::sqrt(module) + 0.17 * root_diameter + 0.5};
}

/// As given, or else the finest whose tolerances hold the measured deviations.
int iso_grade(const GearPair& pair) {
  if (pair.grade) return *pair.grade;
  const std::string wanted = "grade (ISO 1328), or pitch_deviation and form_deviation";
  const GradeFive five = grade_five(pair);
  const double excess = 1e6 * std::max(needed(pair.pitch_deviation, wanted) / five.pitch,
                                       needed(pair.form_deviation, wanted) / five.form);
  return static_cast<int>(std::ceil(5 + 2 * std::log2(excess)));
}

double contact_limit_mpa(const Gear& gear, const char* why) {
  // Of ordinary case-carburised steel; it only sets how much relief running in gives.
  if (!gear.contact_limit && gear.material == Material::case_hardened) return 1500;
  return 1e-6 * needed(gear.contact_limit, fmt::format("contact_limit, {}", why));
}

/// How much of a deviation wears away, in µm.
double run_in(const Gear& gear, double deviation, double velocity) {
  const Material material = needed(gear.material, "material");
  if (material == Material::case_hardened) return std::min(0.075 * deviation, 3.0);
  const double most = velocity > 10 ? 40 : velocity > 5 ? 80 : HUGE_VAL;
  const bool is_soft_iron = material == Material::ferritic_iron || material == Material::grey_iron;
  const double share =
      is_soft_iron ? 0.275 : std::min(1.0, 160 / contact_limit_mpa(gear, "for this material"));
  return share * std::min(deviation, most);
}

/// The design's, or else what running in gives; in µm.
double tip_relief(const GearPair& pair) {
  if (pair.tip_relief) return 1e6 * *pair.tip_relief;
  double sum = 0;
  for (const Gear& gear : pair.gears)
    sum += square(contact_limit_mpa(gear, "or tip_relief") / 97 - 18.45) / 18 + 1.5;
  return sum / 2;
}

/// K₁ for spur and for helical gears.
std::array<double, 2> accuracy_constants(const GearPair& pair) {
  using Row = std::array<double, 2>;
  static const std::vector<Row> iso{{2.1, 1.9},   {3.9, 3.5},   {7.5, 6.7},   {14.9, 13.3}, {26.8, 23.9},
                                    {39.1, 34.8}, {52.8, 47.0}, {76.6, 68.2}, {102.6, 91.4}};
  static const std::vector<Row> din{{9.6, 8.5},   {15.3, 13.6}, {24.5, 21.8},  {34.5, 30.7},
                                    {53.6, 47.7}, {76.6, 68.2}, {122.5, 109.1}};
  const std::vector<Row>& table = pair.din_grade ? din : iso;
  const int first = pair.din_grade ? 6 : 3;
  const int grade = pair.din_grade ? *pair.din_grade : iso_grade(pair);
  if (grade >= first && grade < first + std::ssize(table)) return table[grade - first];
  throw CannotAnswer(code::out_of_range,
                     fmt::format("method C covers {} grades {} to {}, not {}: use method B",
                                 pair.din_grade ? "DIN" : "ISO", first, first + table.size() - 1, grade));
}

}  // namespace

SpeedRange speed_range(double ratio, double load_n_mm) {
  if (ratio <= resonance_start(load_n_mm)) return SpeedRange::subcritical;
  if (ratio <= resonance_end) return SpeedRange::resonance;
  return ratio < supercritical_start ? SpeedRange::intermediate : SpeedRange::supercritical;
}

ToothErrors tooth_errors(const GearPair& pair, const ToothMesh& mesh, double velocity) {
  const int grade = iso_grade(pair);
  const GradeFive five = grade_five(pair);
  const auto deviation = [&](const std::optional<double>& measured, double at_five) {
    return measured ? 1e6 * *measured : at_five * std::exp2((grade - 5) / 2.0);
  };
  const double per_deflection = mesh.single_stiffness / mesh.load_n_mm;
  const auto remaining = [&](double new_um) {
    return per_deflection *
           (new_um - (run_in(pair.gears[0], new_um, velocity) + run_in(pair.gears[1], new_um, velocity)) / 2);
  };
  return {remaining(deviation(pair.pitch_deviation, five.pitch) * std::cos(mesh.transverse_pressure_angle)),
          remaining(deviation(pair.form_deviation, five.form)),
          grade >= 6 ? 1 : std::abs(1 - per_deflection * tip_relief(pair))};
}

double method_b(const ToothErrors& errors, double total_contact_ratio, double ratio, double load_n_mm) {
  const double e = total_contact_ratio;
  const bool is_low = e <= 2;
  const double cv2 = is_low ? 0.34 : 0.57 / (e - 0.3);
  const double cv3 = is_low ? 0.23 : 0.096 / (e - 1.56);
  const double cv4 = is_low ? 0.90 : std::max(0.0, 0.57 - 0.05 * e) / (e - 1.44);
  const double cv6 = is_low ? 0.47 : 0.12 / (e - 1.74);
  const double cv7 = 0.875 + 0.125 * std::sin(pi * (std::clamp(e, 1.5, 2.5) - 2));
  const double deviations = 0.32 * errors.pitch + cv2 * errors.form;
  if (ratio <= resonance_start(load_n_mm)) return 1 + ratio * (deviations + cv3 * errors.relief);
  const double in_resonance = 1 + deviations + cv4 * errors.relief;
  const double above = 0.47 * errors.pitch + cv6 * errors.form + cv7;
  const double past = std::clamp((ratio - resonance_end) / (supercritical_start - resonance_end), 0.0, 1.0);
  return std::max(1.0, std::lerp(in_resonance, above, past));
}

double speed_index(const GearPair& pair, double velocity) {
  const double pinion = needed(pair.gears[0].teeth, "pinion_teeth");
  const double wheel = needed(pair.gears[1].teeth, "wheel_teeth");
  return velocity * pinion / 100 * wheel / std::hypot(pinion, wheel);
}

double method_c(const GearPair& pair, const ToothMesh& mesh, double velocity) {
  const auto [spur, helical] = accuracy_constants(pair);
  const double index = speed_index(pair, velocity);
  const double limit =
      std::min(10 / speed_index(pair, 1), resonance_start(mesh.load_n_mm) * mesh.resonance_velocity);
  if (velocity > limit) {
    throw CannotAnswer(
        code::out_of_range,
        fmt::format("method C holds only well below resonance, to {:.2f} m/s for these gears, short of "
                    "{:.2f} m/s: use method B",
                    limit, velocity));
  }
  const double load = std::max(mesh.load_n_mm, 100.0);
  const double k3 = pair.din_grade ? 1 : std::clamp(2.071 - 0.357 * index, 1.0, 2.0);
  return 1 + std::lerp(spur / load + 0.0193, helical / load + 0.0087, std::min(mesh.overlap_ratio, 1.0)) *
                 index * k3;
}

}  // namespace heavyspot::gear
