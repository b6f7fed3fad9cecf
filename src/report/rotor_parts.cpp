#include <algorithm>

#include "core/text.h"
#include "report/rotor_reports.h"
#include "report/rotor_terms.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

/// One line of the list of a rotor's parts.
struct RotorPart {
  std::string kind;
  std::string name;
  std::optional<double> position;
  std::optional<double> length;
  std::optional<double> mass;
  std::string details;
};

std::string show_taper(const Taper& ends) {
  if (ends.left == ends.right) return show_position(ends.left);
  return fmt::format("{:g} to {}", millimetres(ends.left), show_position(ends.right));
}

RotorPart part_of(const ShaftSection& section) {
  std::string details = "diameter " + show_taper(section.diameter);
  if (section.bore.at(0.5) > 0) details += ", bore " + show_taper(section.bore);
  return {"shaft", section.name, section.start, section.length, mass_properties({.sections = {section}}).mass,
          details};
}

RotorPart part_of(const Disc& disc) {
  return {"disc",
          disc.name,
          disc.position,
          std::nullopt,
          disc.mass,
          fmt::format("inertia {} polar, {} diametral, kg m2", significant(disc.polar_inertia),
                      significant(disc.diametral_inertia))};
}

std::string show_coefficient(const Eigen::Matrix2d& matrix, std::string_view unit) {
  const std::string other = matrix(0, 0) == matrix(1, 1) ? "" : fmt::format(" / {:.4g}", matrix(1, 1));
  const bool coupled = matrix(0, 1) != 0 || matrix(1, 0) != 0;
  return fmt::format("{:.4g}{} {}{}", matrix(0, 0), other, unit, coupled ? " cross-coupled" : "");
}

RotorPart part_of(const Support& support, const Rotor& rotor) {
  const CoefficientTable& table = support.coefficients;
  const Coefficients& first = table.rows().front();
  std::string details =
      support.stiffness_given ? show_coefficient(first.stiffness, "N/m") : "stiffness not given";
  details += ", " + (support.damping_given ? show_coefficient(first.damping, "N s/m") : "no damping");
  if (!table.speeds().empty()) {
    details +=
        fmt::format(" at {}; table to {}", show_rpm(table.speeds().front()), show_rpm(table.speeds().back()));
  }
  if (support.on) details += "; on " + rotor.pedestals[*support.on].name;
  if (support.carries) {
    const Pedestal& pedestal = rotor.pedestals[*support.carries];
    return {"pedestal", pedestal.name, std::nullopt, std::nullopt, pedestal.mass.mean(), details};
  }
  return {support.kind == Support::Kind::seal ? "seal" : "bearing",
          support.name,
          support.position,
          std::nullopt,
          support.housing_mass > 0 ? std::optional(support.housing_mass) : std::nullopt,
          details};
}

std::vector<RotorPart> parts_of(const RotorLayout& layout) {
  const Rotor& rotor = layout.rotor;
  std::vector<RotorPart> parts;
  parts.reserve(rotor.sections.size());
  for (const ShaftSection& section : rotor.sections) parts.push_back(part_of(section));
  for (const Disc& disc : rotor.discs) parts.push_back(part_of(disc));
  for (const Support& support : rotor.supports) parts.push_back(part_of(support, rotor));
  for (const Marker& plane : layout.planes) parts.push_back({"plane", plane.name, plane.position});
  for (const auto& [name, position, direction] : layout.sensors) {
    parts.push_back(
        {.kind = "sensor",
         .name = name,
         .position = position,
         .details = direction ? show_angle(degrees(*direction)) + " from +x, with rotation" : ""});
  }
  return parts;
}

std::optional<double> in_millimetres(std::optional<double> metres) {
  return metres ? std::optional(millimetres(*metres)) : std::nullopt;
}

}  // namespace

std::string text_of(const RotorLayout& layout) {
  const MassProperties whole = mass_properties(layout.rotor);
  TextRows rows{{"Part", "Name", "Details", "Position", "Length", "Mass"}};
  for (const RotorPart& part : parts_of(layout)) {
    rows.push_back({part.kind, part.name, part.details, part.position ? show_position(*part.position) : "",
                    part.length ? show_position(*part.length) : "",
                    part.mass ? significant(*part.mass) + " kg" : ""});
  }
  return fmt::format(
      "{}\n\n{} long and {} kg, of which the shaft is {} kg. Centre of mass at {} mm.\n"
      "Inertia {} kg m2 polar, {} kg m2 diametral about that centre.\n\n{}",
      layout.rotor.title, show_position(layout.rotor.length()), significant(whole.mass, 4),
      significant(whole.shaft_mass, 4), significant(millimetres(whole.centre), 4),
      significant(whole.polar_inertia, 4), significant(whole.diametral_inertia, 4), text_table(rows, 3));
}

Json json_of(const RotorLayout& layout) {
  const MassProperties whole = mass_properties(layout.rotor);
  Json parts = Json::array();
  for (const RotorPart& part : parts_of(layout)) {
    parts.push_back({{"kind", part.kind},
                     {"name", part.name},
                     {"position_mm", or_null(in_millimetres(part.position))},
                     {"length_mm", or_null(in_millimetres(part.length))},
                     {"mass_kg", or_null(part.mass)},
                     {"details", part.details}});
  }
  return {{"title", layout.rotor.title},
          {"length_mm", millimetres(layout.rotor.length())},
          {"mass_kg", whole.mass},
          {"shaft_mass_kg", whole.shaft_mass},
          {"centre_of_mass_mm", millimetres(whole.centre)},
          {"polar_inertia_kg_m2", whole.polar_inertia},
          {"diametral_inertia_kg_m2", whole.diametral_inertia},
          {"parts", parts}};
}

CsvTable csv_of(const RotorLayout& layout) {
  CsvTable table{{"kind", "name", "position_mm", "length_mm", "mass_kg", "details"}};
  for (const RotorPart& part : parts_of(layout)) {
    table.rows.push_back({part.kind, part.name, in_millimetres(part.position).value_or(NAN),
                          in_millimetres(part.length).value_or(NAN), part.mass.value_or(NAN), part.details});
  }
  return table;
}

}  // namespace heavyspot
