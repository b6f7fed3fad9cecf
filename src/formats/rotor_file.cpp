#include "formats/rotor_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/statistics.h"
#include "core/text.h"
#include "formats/ross_file.h"
#include "formats/rotor_supports.h"

namespace heavyspot {
namespace {

Material with_poisson(double density, double youngs_modulus, double poisson) {
  return {density, youngs_modulus, youngs_modulus / (2 * (1 + poisson))};
}

Material read_material(const TomlValue& typed) {
  if (!typed.is_table()) {
    const std::array known{with_poisson(7850, 210e9, 0.3), with_poisson(7950, 195e9, 0.29),
                           with_poisson(2700, 69e9, 0.33), with_poisson(2700, 69e9, 0.33),
                           with_poisson(4430, 114e9, 0.34)};
    return known.at(typed.index_in({"steel", "stainless-steel", "aluminium", "aluminum", "titanium"}));
  }
  const double density = typed.at("density").positive_si(Dimension::density);
  const double youngs_modulus = typed.at("youngs_modulus").positive_si(Dimension::pressure);
  const auto poisson = typed.find("poisson");
  if (const auto shear = typed.find("shear_modulus")) {
    if (poisson) poisson->fail("give either poisson or shear_modulus, not both");
    return {density, youngs_modulus, shear->positive_si(Dimension::pressure)};
  }
  const double ratio = poisson ? poisson->number() : 0.3;
  if (poisson && (ratio < 0 || ratio > 0.5)) poisson->fail(fmt::format("{} is not from 0 to 0.5", ratio));
  return with_poisson(density, youngs_modulus, ratio);
}

/// The entry's own, or else the file's.
Material material_of(const TomlValue& entry, const TomlValue& file) {
  const auto own = entry.find("material");
  return read_material(own ? *own : file.at("material"));
}

Taper read_taper(const TomlValue& typed) {
  const std::vector<TomlValue> ends = typed.items();
  if (ends.empty() || ends.size() > 2) typed.fail("give one diameter, or those at the left and right ends");
  return {ends.front().si(Dimension::length), ends.back().si(Dimension::length)};
}

ShaftSection read_section(const TomlValue& entry, const TomlValue& file, std::string name, double start) {
  ShaftSection section{std::move(name), start, entry.at("length").positive_si(Dimension::length)};
  section.diameter = read_taper(entry.at("diameter"));
  if (const auto bore = entry.find("bore")) section.bore = read_taper(*bore);
  section.material = material_of(entry, file);
  if (const auto shear = entry.find("shear")) section.shear = shear->choice<Shear>(shear_names);
  if (const auto rotary = entry.find("rotary_inertia")) section.rotary_inertia = rotary->boolean();
  if (const auto gyroscopic = entry.find("gyroscopic")) section.gyroscopic = gyroscopic->boolean();
  if (const auto force = entry.find("axial_force")) section.axial_force = force->si(Dimension::force);
  if (const auto torque = entry.find("torque")) section.torque = torque->si(Dimension::torque);
  section.mass_damping = read_not_negative(entry, "mass_damping", Dimension::speed);
  section.stiffness_damping = read_not_negative(entry, "stiffness_damping", Dimension::time);
  return section;
}

void read_shaft(const TomlValue& file, Rotor& rotor) {
  const auto add = [&](const ShaftSection& section, const TomlValue& entry) {
    at_place(entry.place(), [&] { check_section(section); });
    rotor.sections.push_back(section);
  };
  std::size_t count = 0;
  for (const TomlValue& entry : file.at("shaft").items()) {
    const double start = rotor.sections.empty() ? 0 : rotor.sections.back().end();
    add(read_section(entry, file, read_entry_name(entry, "shaft", count++), start), entry);
  }
  count = 0;
  for (const TomlValue& entry : file.list("sleeve")) {
    const double start = read_position(entry.at("position"), rotor);
    ShaftSection sleeve = read_section(entry, file, read_entry_name(entry, "sleeve", count++), start);
    at_place(entry.place() + ", its right end", [&] { require_on_shaft(rotor, sleeve.end()); });
    const double inset = 1e-6 * sleeve.length;
    if (!entry.find("bore")) {
      sleeve.bore = {outer_diameter(rotor, start + inset), outer_diameter(rotor, sleeve.end() - inset)};
    }
    add(sleeve, entry);
  }
}

/// A ring of the entry's diameter and width. A mass, where given, replaces the material's.
void shape_disc(const TomlValue& entry, const TomlValue& file, const Rotor& rotor, Disc& disc) {
  const double diameter = entry.at("diameter").positive_si(Dimension::length);
  const double bore = entry.find("bore") ? read_not_negative(entry, "bore", Dimension::length)
                                         : outer_diameter(rotor, disc.position);
  if (bore >= diameter) {
    entry.at("diameter").fail(fmt::format("the disc must be wider than its bore of {:g} mm", bore * 1e3));
  }
  const double width = read_not_negative(entry, "width", Dimension::length);
  if (!entry.find("mass")) {
    disc.mass = material_of(entry, file).density * pi / 4 * (square(diameter) - square(bore)) *
                entry.at("width").positive_si(Dimension::length);
  }
  disc.polar_inertia = disc.mass * (square(diameter) + square(bore)) / 8;
  disc.diametral_inertia = disc.polar_inertia / 2 + disc.mass * square(width) / 12;
}

Disc read_disc(const TomlValue& entry, const TomlValue& file, const Rotor& rotor) {
  Disc disc{read_entry_name(entry, "disc", rotor.discs.size()), read_position(entry.at("position"), rotor)};
  disc.mass = read_not_negative(entry, "mass", Dimension::mass);
  disc.mass_damping = read_not_negative(entry, "mass_damping", Dimension::speed);
  if (entry.find("diameter") || entry.find("width")) {
    shape_disc(entry, file, rotor, disc);
  } else {
    static_cast<void>(entry.at("mass"));
  }
  for (const auto& [key, inertia] :
       {std::pair{"polar_inertia", &disc.polar_inertia}, {"diametral_inertia", &disc.diametral_inertia}}) {
    if (entry.find(key)) *inertia = read_not_negative(entry, key, Dimension::inertia);
  }
  return disc;
}

Rotor read_own_format(const TomlValue& file) {
  file.check_format(1);
  Rotor rotor;
  if (const auto title = file.find("title")) rotor.title = title->text();
  if (const auto mesh = file.find("mesh")) rotor.keeps_mesh = mesh->index_in({"automatic", "as-given"}) == 1;
  if (const auto material = file.find("material")) read_material(*material);
  read_shaft(file, rotor);
  for (const TomlValue& entry : file.list("disc")) rotor.discs.push_back(read_disc(entry, file, rotor));
  read_supports(file, rotor);
  file.reject_unknown_keys();
  return rotor;
}

Rotor read_any_format(const Path& path) {
  const std::string text = read_text(path);
  if (trim(text).starts_with('{')) return read_ross_json(text, path);
  // Looking at a file's keys makes them all known, so our own format needs a second reading.
  const TomlValue file = TomlValue::parse(text, path);
  return is_ross_file(file) ? read_ross_toml(file) : read_own_format(TomlValue::parse(text, path));
}

}  // namespace

double read_position(const TomlValue& typed, const Rotor& rotor) {
  const double position = typed.si(Dimension::length);
  at_place(typed.place(), [&] { require_on_shaft(rotor, position); });
  return position;
}

Rotor read_rotor(const Path& path) {
  Rotor rotor = read_any_format(path);
  if (rotor.title.empty()) rotor.title = path.filename().string();
  at_place(path.string(), [&] { check_rotor(rotor); });
  return rotor;
}

}  // namespace heavyspot
