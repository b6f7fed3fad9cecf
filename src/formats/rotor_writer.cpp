#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/conventions.h"
#include "formats/rotor_file.h"

namespace heavyspot {
namespace {

std::string quantity_text(double value, std::string_view unit) {
  return fmt::format("\"{:.12g} {}\"", value, unit);
}

std::string key_line(std::string_view key, std::string_view value) {
  return fmt::format("{} = {}\n", key, value);
}

std::string line_unless_zero(std::string_view key, double value, std::string_view unit) {
  return value == 0 ? "" : key_line(key, quantity_text(value, unit));
}

/// One value if they are all the same, else the list.
std::string values_text(const std::vector<double>& values, std::string_view unit) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const double value : values) texts.push_back(quantity_text(value, unit));
  if (std::ranges::count(texts, texts.front()) == std::ssize(texts)) return texts.front();
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

std::string entry_heading(std::string_view kind, const std::string& name) {
  return fmt::format("\n[[{}]]\nname = {}\n", kind, toml_string(name));
}

std::string material_line(const Material& material) {
  return fmt::format("material = {{ density = {}, youngs_modulus = {}, shear_modulus = {} }}\n",
                     quantity_text(material.density, "kg/m3"),
                     quantity_text(material.youngs_modulus / 1e9, "GPa"),
                     quantity_text(material.shear_modulus / 1e9, "GPa"));
}

std::string section_text(const ShaftSection& section, bool is_sleeve, const Material& usual) {
  const auto taper = [](const Taper& ends) { return values_text({ends.left * 1e3, ends.right * 1e3}, "mm"); };
  std::string text = entry_heading(is_sleeve ? "sleeve" : "shaft", section.name);
  if (is_sleeve) text += key_line("position", quantity_text(section.start * 1e3, "mm"));
  text += key_line("length", quantity_text(section.length * 1e3, "mm"));
  text += key_line("diameter", taper(section.diameter));
  if (is_sleeve || section.bore.at(0.5) > 0) text += key_line("bore", taper(section.bore));
  if (material_line(section.material) != material_line(usual)) text += material_line(section.material);
  if (section.shear != Shear::cowper)
    text += key_line("shear", toml_string(name_of(section.shear, shear_names)));
  if (!section.rotary_inertia) text += key_line("rotary_inertia", "false");
  if (!section.gyroscopic) text += key_line("gyroscopic", "false");
  return text + line_unless_zero("axial_force", section.axial_force, "N") +
         line_unless_zero("torque", section.torque, "N m") +
         line_unless_zero("mass_damping", section.mass_damping, "rad/s") +
         line_unless_zero("stiffness_damping", section.stiffness_damping, "s");
}

std::string shaft_text(const Rotor& rotor) {
  std::vector<ShaftSection> sections = rotor.sections;
  std::ranges::stable_sort(sections, {}, &ShaftSection::start);
  const Material& usual = sections.front().material;
  std::string text = material_line(usual);
  std::string sleeves;
  double reached = 0;
  for (const ShaftSection& section : sections) {
    const bool is_sleeve = section.start < reached - rotor.resolution();
    (is_sleeve ? sleeves : text) += section_text(section, is_sleeve, usual);
    if (!is_sleeve) reached = section.end();
  }
  return text + sleeves;
}

std::string disc_text(const Disc& disc) {
  return entry_heading("disc", disc.name) + key_line("position", quantity_text(disc.position * 1e3, "mm")) +
         key_line("mass", quantity_text(disc.mass, "kg")) +
         line_unless_zero("polar_inertia", disc.polar_inertia, "kg m2") +
         line_unless_zero("diametral_inertia", disc.diametral_inertia, "kg m2") +
         line_unless_zero("mass_damping", disc.mass_damping, "rad/s");
}

std::string matrix_lines(std::string_view key, const std::vector<Coefficients>& rows,
                         Eigen::Matrix2d Coefficients::*matrix, std::string_view unit) {
  const auto entry = [&](int row, int column) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const Coefficients& at_speed : rows) values.push_back((at_speed.*matrix)(row, column) + 0.0);
    return values_text(values, unit);
  };
  const std::string zero = quantity_text(0, unit);
  const bool coupled = entry(0, 1) != zero || entry(1, 0) != zero;
  const bool positive =
      std::ranges::all_of(rows, [&](const Coefficients& row) { return (row.*matrix)(0, 0) >= 0; });
  if (!coupled && positive && entry(0, 0) == entry(1, 1)) return key_line(key, entry(0, 0));
  return fmt::format("{0}.xx = {1}\n{0}.yy = {2}\n", key, entry(0, 0), entry(1, 1)) +
         (coupled ? fmt::format("{0}.xy = {1}\n{0}.yx = {2}\n", key, entry(0, 1), entry(1, 0)) : "");
}

std::string coefficient_lines(const Support& support) {
  const CoefficientTable& table = support.coefficients;
  const std::vector<Coefficients>& rows = table.rows();
  std::string text;
  if (!table.speeds().empty()) {
    std::vector<double> speeds = table.speeds();
    for (double& speed : speeds) speed = rpm({speed});
    text += key_line("speeds", values_text(speeds, "rpm"));
    text += key_line("interpolation", toml_string(name_of(table.interpolation(), interpolation_names)));
  }
  if (support.stiffness_given) text += matrix_lines("stiffness", rows, &Coefficients::stiffness, "N/m");
  if (support.damping_given) text += matrix_lines("damping", rows, &Coefficients::damping, "N s/m");
  if (std::ranges::any_of(rows, [](const Coefficients& row) { return !row.mass.isZero(0); })) {
    text += matrix_lines("added_mass", rows, &Coefficients::mass, "kg");
  }
  return text;
}

std::string support_text(const Support& support, const Rotor& rotor) {
  std::string text;
  if (support.carries) {
    const auto& [name, mass, mass_damping] = rotor.pedestals[*support.carries];
    const std::string x = quantity_text(mass.x(), "kg");
    const std::string y = quantity_text(mass.y(), "kg");
    text = entry_heading("pedestal", name) +
           key_line("mass", x == y ? x : fmt::format("{{ x = {}, y = {} }}", x, y)) +
           line_unless_zero("mass_damping", mass_damping, "rad/s");
  } else {
    text = entry_heading(support.kind == Support::Kind::seal ? "seal" : "bearing", support.name) +
           key_line("position", quantity_text(support.position * 1e3, "mm")) +
           line_unless_zero("housing_mass", support.housing_mass, "kg");
  }
  if (support.on) text += key_line("on", toml_string(rotor.pedestals[*support.on].name));
  return text + coefficient_lines(support);
}

}  // namespace

std::string rotor_file_text(const Rotor& rotor) {
  std::string text = "format = 1\n" + key_line("title", toml_string(rotor.title));
  if (rotor.keeps_mesh) text += key_line("mesh", "\"as-given\"");
  text += shaft_text(rotor);
  for (const Disc& disc : rotor.discs) text += disc_text(disc);
  for (const Support& support : rotor.supports) text += support_text(support, rotor);
  return text;
}

}  // namespace heavyspot
