#include "formats/gear_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/text.h"

namespace heavyspot::gear {
namespace {

using Text = std::string_view;
using Parser = std::function<double(Text)>;
using Setter = std::function<void(GearPair&, Text)>;

Parser positive(Dimension dimension) {
  return [=](Text text) { return parse_positive(text, dimension); };
}

/// Limits that catch a wrong unit or a slipped point. They are in `unit`, which is `in_si`.
Parser between(const Parser& parse, double least, double most, const char* unit = "", double in_si = 1) {
  return [=](Text text) {
    const double value = parse(text);
    if (value / in_si >= least - 1e-9 && value / in_si <= most + 1e-9) return value;
    throw BadInput(code::bad_value,
                   fmt::format("{} is not from {} to {}{}", in_quotes(text), least, most, unit));
  };
}

Parser size_from(double least_mm, double most_mm) {
  return between([](Text text) { return parse<Length>(text).si; }, least_mm, most_mm, " mm", 1e-3);
}

Parser whole(long least, long most) {
  return [=](Text text) { return static_cast<double>(parse_whole_number(text, least, most)); };
}

template <class T>
Setter into(T GearPair::*member, const Parser& parse) {
  return [=](GearPair& pair, Text text) { pair.*member = parse(text); };
}

/// Into the gears from `first` to `last`.
template <class T, class Parse>
Setter into(T Gear::*member, std::size_t first, std::size_t last, const Parse& parse) {
  return [=](GearPair& pair, Text text) {
    for (std::size_t k = first; k <= last; ++k) pair.gears[k].*member = parse(text);
  };
}

void set_speed(GearPair& pair, Text text) {
  const Text unit = trim(text.substr(std::min(text.find_first_not_of("0123456789.,+-eE"), text.size())));
  const bool turns = find_unit(unit, Dimension::speed).has_value();
  if (!turns && !find_unit(unit, Dimension::velocity)) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a speed: write the pinion's, as in 1450 rpm, or the pitch "
                               "line's, as in 10 m/s or 800 ft/min",
                               in_quotes(text)));
  }
  const double speed = parse_measure(text, turns ? Dimension::speed : Dimension::velocity).si();
  if (speed < 0) throw BadInput(code::bad_value, fmt::format("{} is less than zero", in_quotes(text)));
  (turns ? pair.pinion_speed : pair.velocity) = speed;
}

Material parse_gear_material(Text text) { return static_cast<Material>(choose(text, material_names)); }

std::vector<GearKey> all_gear_keys() {
  using P = GearPair;
  const Parser deviation = between([](Text text) { return parse<Length>(text).si; }, 0.1, 1000, " um", 1e-6);
  const Parser stress = between(positive(Dimension::pressure), 100, 2500, " MPa", 1e6);
  const Parser modulus = between(positive(Dimension::pressure), 1, 700, " GPa", 1e9);
  const Parser density = between(positive(Dimension::density), 500, 20000, " kg/m3");
  const auto angle = [](double least, double most) {
    return between(parse_angle, least, most, "°", radians(1));
  };
  const auto number = [](double least, double most) { return between(parse_number, least, most); };
  const std::vector<std::string> forms{"metric", "us"};
  return {
      {"name", "", "What to call the pair", "Stage 1", [](P& pair, Text text) { pair.name = text; }},
      {"speed", "Duty", "Of the pinion, or at the pitch line", "1450 rpm", set_speed},
      {"torque", "Duty", "On the pinion; or give power or force", "400 N m",
       into(&P::torque, positive(Dimension::torque))},
      {"power", "Duty", "Transmitted", "60 kW", into(&P::power, positive(Dimension::power))},
      {"tangential_force", "Duty", "At the pitch line", "8 kN", into(&P::force, positive(Dimension::force))},
      {"application_factor", "Duty", "KA; 1 unless given", "1.25",
       into(&P::application_factor, number(1, 10))},
      {"accuracy", "Accuracy", "AGMA Av, 6 to 12", "8", into(&P::accuracy, number(1, 16))},
      {"quality", "Accuracy", "AGMA Qv, which is 17 - Av", "9",
       into(&P::accuracy, [=](Text text) { return 17 - number(1, 16)(text); })},
      {"grade", "Accuracy", "ISO 1328, of the worse gear", "7", into(&P::grade, whole(0, 12))},
      {"material", "Accuracy", "Of both gears", "", into(&Gear::material, 0, 1, parse_gear_material),
       material_names},
      {"contact_limit", "Accuracy", "Fatigue limit; 1500 MPa if case-hardened", "700 MPa",
       into(&Gear::contact_limit, 0, 1, stress)},
      {"pinion_teeth", "Sizes", "z1, of the smaller gear", "23", into(&Gear::teeth, 0, 0, whole(5, 10000))},
      {"wheel_teeth", "Sizes", "z2", "71", into(&Gear::teeth, 1, 1, whole(5, 10000))},
      {"module", "Sizes", "Normal", "4 mm", into(&P::module, size_from(0.05, 100))},
      {"face_width", "Sizes", "In mesh", "50 mm", into(&P::face_width, size_from(0.2, 3000))},
      {"helix_angle", "Sizes", "Degrees; 0 unless given", "12", into(&P::helix_angle, angle(0, 45))},
      {"pressure_angle", "Sizes", "Normal, in degrees; 20 unless given", "25",
       into(&P::pressure_angle, angle(10, 35))},
      {"diametral_pitch", "More", "Normal, per inch, in place of module", "10",
       into(&P::module, [=](Text text) { return 0.0254 / number(0.25, 500)(text); })},
      {"diameter", "More", "The pinion's, where teeth are not given", "92 mm",
       into(&P::pinion_diameter, size_from(1, 20000))},
      {"form", "More", "Of the AGMA curves; metric unless given", "",
       [=](P& pair, Text text) { pair.in_us_form = choose(text, forms) == 1; }, forms},
      {"din_grade", "More", "DIN 3962, for DIN 3990's form of method C", "8",
       into(&P::din_grade, whole(1, 12))},
      {"pitch_deviation", "More", "Measured fpt, of the worse gear", "9 um",
       into(&P::pitch_deviation, deviation)},
      {"form_deviation", "More", "Measured ffa, of the worse gear", "10 um",
       into(&P::form_deviation, deviation)},
      {"tip_relief", "More", "Ca, which counts at grade 5 and finer", "30 um",
       into(&P::tip_relief, size_from(0, 1))},
      {"pinion_shift", "More", "x1, in modules", "0.2", into(&Gear::shift, 0, 0, number(-1, 2))},
      {"wheel_shift", "More", "x2, in modules", "-0.2", into(&Gear::shift, 1, 1, number(-1, 2))},
      {"centre_distance", "More", "For no backlash unless given", "190 mm",
       into(&P::centre_distance, size_from(1, 20000))},
      {"addendum", "More", "Of the rack, in modules; 1 unless given", "1",
       into(&P::addendum, number(0.5, 1.6))},
      {"dedendum", "More", "Likewise; 1.25 unless given", "1.4", into(&P::dedendum, number(0.8, 2))},
      {"contact_ratio", "More", "Transverse; from the sizes unless given", "1.6",
       into(&P::contact_ratio, number(0.3, 4))},
      {"pinion_rim_bore", "More", "Inside a rim; solid unless given", "50 mm",
       into(&Gear::rim_bore, 0, 0, size_from(0, 20000))},
      {"wheel_rim_bore", "More", "Inside a rim; solid unless given", "240 mm",
       into(&Gear::rim_bore, 1, 1, size_from(0, 20000))},
      {"web_thickness", "More", "Of a wheel that is not a solid disc", "15 mm",
       into(&P::web_thickness, size_from(0.1, 3000))},
      {"rim_thickness", "More", "Under that wheel's teeth", "16 mm",
       into(&P::rim_thickness, size_from(0.1, 3000))},
      {"youngs_modulus", "More", "206 GPa unless given", "173 GPa",
       into(&Gear::youngs_modulus, 0, 1, modulus)},
      {"density", "More", "7830 kg/m3 unless given", "7200 kg/m3", into(&Gear::density, 0, 1, density)},
      {"wheel_material", "More", "If it differs", "", into(&Gear::material, 1, 1, parse_gear_material),
       material_names},
      {"wheel_contact_limit", "More", "If it differs", "600 MPa", into(&Gear::contact_limit, 1, 1, stress)},
      {"wheel_youngs_modulus", "More", "If it differs", "118 GPa",
       into(&Gear::youngs_modulus, 1, 1, modulus)},
      {"wheel_density", "More", "If it differs", "7200 kg/m3", into(&Gear::density, 1, 1, density)}};
}

std::string squeezed(Text word) {
  std::string bare = lower(trim(word));
  std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return bare;
}

void require_agreement(const GearPair& pair, const GearValues& values) {
  for (const auto& rivals : std::vector<std::vector<std::string>>{
           {"accuracy", "quality"}, {"module", "diametral_pitch"}, {"torque", "power", "tangential_force"}}) {
    if (std::ranges::count_if(rivals, [&](const std::string& key) { return values.contains(key); }) > 1)
      throw BadInput(code::bad_value, fmt::format("give only one of {}", list_of(rivals)));
  }
  const auto& [pinion, wheel] = pair.gears;
  if (pinion.teeth && wheel.teeth && *pinion.teeth > *wheel.teeth) {
    throw BadInput(code::bad_value,
                   "the pinion has more teeth than the wheel: call the smaller gear the pinion, and give "
                   "its speed and torque");
  }
  if (pair.power && (pair.velocity == 0 || pair.pinion_speed == 0))
    throw BadInput(code::bad_value,
                   "no power is carried at a speed of zero: give torque or tangential_force");
  if (!pair.pinion_diameter || !pair.module || !pinion.teeth) return;
  const double from_teeth = *pair.module * *pinion.teeth / std::cos(pair.helix_angle);
  if (std::abs(*pair.pinion_diameter / from_teeth - 1) > 0.005) {
    throw BadInput(code::bad_value,
                   fmt::format("diameter is {:.2f} mm, but the teeth, module and helix angle make it {:.2f} "
                               "mm: leave it out",
                               1e3 * *pair.pinion_diameter, 1e3 * from_teeth));
  }
}

}  // namespace

const std::vector<GearKey>& gear_keys() {
  static const std::vector<GearKey> keys = all_gear_keys();
  return keys;
}

std::optional<std::string> find_gear_key(std::string_view word) {
  static const std::map<std::string, std::string> names = [] {
    std::map<std::string, std::string> all{{"av", "accuracy"},
                                           {"qv", "quality"},
                                           {"z1", "pinion_teeth"},
                                           {"z2", "wheel_teeth"},
                                           {"x1", "pinion_shift"},
                                           {"x2", "wheel_shift"},
                                           {"mn", "module"},
                                           {"m", "module"},
                                           {"b", "face_width"},
                                           {"beta", "helix_angle"},
                                           {"alpha", "pressure_angle"},
                                           {"ka", "application_factor"},
                                           {"n1", "speed"},
                                           {"v", "speed"},
                                           {"d1", "diameter"},
                                           {"ft", "tangential_force"},
                                           {"force", "tangential_force"},
                                           {"id", "name"},
                                           {"gear", "name"},
                                           {"centerdistance", "centre_distance"}};
    for (const GearKey& key : gear_keys()) all[squeezed(key.name)] = key.name;
    return all;
  }();
  const auto found = names.find(squeezed(word));
  return found == names.end() ? std::nullopt : std::optional(found->second);
}

std::string gear_key(std::string_view word) {
  if (auto key = find_gear_key(word)) return *std::move(key);
  std::vector<std::string> known(gear_keys().size());
  std::ranges::transform(gear_keys(), known.begin(), &GearKey::name);
  throw BadInput(code::unknown_key,
                 fmt::format("{} is not known of a gear pair: {}", in_quotes(word), suggest(word, known)));
}

GearPair pair_from(const GearValues& values) {
  GearPair pair;
  for (const GearKey& key : gear_keys()) {
    const auto typed = values.find(key.name);
    if (typed != values.end())
      at_place(typed->second.place, [&] { key.set(pair, trim(typed->second.text)); });
  }
  require_agreement(pair, values);
  return pair;
}

}  // namespace heavyspot::gear
