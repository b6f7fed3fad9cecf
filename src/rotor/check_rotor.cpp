#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "core/units.h"
#include "rotor/rotor.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_rotor_entries = 5000;

void require(bool holds, const std::string& problem) {
  if (!holds) throw BadInput(code::bad_rotor, problem);
}

void check_continuous(const Rotor& rotor) {
  std::vector<ShaftSection> sections = rotor.sections;
  std::ranges::stable_sort(sections, {}, &ShaftSection::start);
  const double resolution = rotor.resolution();
  require(sections.front().start > -resolution,
          fmt::format("{} starts left of the shaft's left end", in_quotes(sections.front().name)));
  double reached = 0;
  for (const ShaftSection& section : sections) {
    require(section.start <= reached + resolution,
            fmt::format("{} starts at {:g} mm, but the shaft before it ends at {:g} mm: close the gap",
                        in_quotes(section.name), section.start * 1e3, reached * 1e3));
    reached = std::max(reached, section.end());
  }
}

void check_disc(const Rotor& rotor, const Disc& disc) {
  require_on_shaft(rotor, disc.position);
  require(disc.mass >= 0 && disc.polar_inertia >= 0 && disc.diametral_inertia >= 0,
          "its mass and inertias cannot be negative");
}

void check_pedestal(const Rotor& rotor, std::size_t pedestal) {
  require(rotor.pedestals[pedestal].mass.minCoeff() > 0, "a pedestal's mass must be more than zero");
  require(std::ranges::count(rotor.supports, pedestal, &Support::on) > 0,
          "nothing stands on this pedestal: put a bearing on it, or remove it");
  std::optional<std::size_t> below = pedestal;
  for (std::size_t depth = 0; below; ++depth) {
    const auto mounts = std::ranges::count(rotor.supports, below, &Support::carries);
    require(mounts == 1, fmt::format("a pedestal stands on one support, not {}", mounts));
    require(depth < rotor.pedestals.size(), "this pedestal stands on itself: put the lowest on the ground");
    below = rotor.supports[mount_of(rotor, *below)].on;
  }
}

void check_held(const Rotor& rotor) {
  const std::vector<double> bearings = bearing_positions(rotor);
  require(!bearings.empty(), "the rotor has no bearing: add one at each place where the shaft is held");
  require(bearings.back() - bearings.front() > rotor.resolution(),
          fmt::format("the rotor has a bearing only at {:g} mm and would tip over: add the other bearing",
                      bearings.front() * 1e3));
}

}  // namespace

void check_section(const ShaftSection& section) {
  require(section.length > 0,
          fmt::format("its length, {:g} mm, must be more than zero", section.length * 1e3));
  for (const double end : {0.0, 1.0}) {
    require(section.bore.at(end) >= 0 && section.diameter.at(end) >= section.bore.at(end) &&
                section.area(0.5) > 0,
            fmt::format("a diameter of {:g} mm and a bore of {:g} mm make no tube: the bore must lie between "
                        "zero and the diameter",
                        section.diameter.at(end) * 1e3, section.bore.at(end) * 1e3));
  }
  const Material& material = section.material;
  require(material.density > 0 && material.youngs_modulus > 0 && material.shear_modulus > 0,
          "its material's density and moduli must be more than zero");
  require(section.mass_damping >= 0 && section.stiffness_damping >= 0, "its damping cannot be negative");
}

void require_on_shaft(const Rotor& rotor, double position) {
  require(
      position >= -rotor.resolution() && position <= rotor.length() + rotor.resolution(),
      fmt::format("{:g} mm is off the shaft: give a position from 0 to {:g} mm, measured from the left end",
                  position * 1e3, rotor.length() * 1e3));
}

void check_rotor(const Rotor& rotor) {
  require(!rotor.sections.empty(), "the rotor has no shaft: add its sections from left to right");
  if (rotor.sections.size() + rotor.discs.size() + rotor.supports.size() > most_rotor_entries) {
    throw BadInput(code::too_large, fmt::format("a rotor may have {} sections, discs and supports in all: "
                                                "merge neighbouring sections",
                                                most_rotor_entries));
  }
  for (const ShaftSection& section : rotor.sections) {
    at_place(in_quotes(section.name), [&] { check_section(section); });
  }
  check_continuous(rotor);
  for (const Disc& disc : rotor.discs) at_place(in_quotes(disc.name), [&] { check_disc(rotor, disc); });
  for (const Support& support : rotor.supports) {
    if (!support.carries)
      at_place(in_quotes(support.name), [&] { require_on_shaft(rotor, support.position); });
  }
  check_held(rotor);
  for (std::size_t i = 0; i < rotor.pedestals.size(); ++i) {
    at_place(in_quotes(rotor.pedestals[i].name), [&] { check_pedestal(rotor, i); });
  }
}

void require_stiffness(const Rotor& rotor) {
  for (const Support& support : rotor.supports) {
    if (support.stiffness_given) continue;
    throw BadInput(
        code::missing_key,
        fmt::format("{} has no stiffness, on which this analysis depends: add one such as stiffness "
                    "= \"3e6 N/m\", or stiffness = \"rigid\" for the highest frequencies it could have",
                    in_quotes(support.name)));
  }
}

Warnings check_tables(const Rotor& rotor, double least_speed, double most_speed) {
  std::vector<const Support*> short_tables;
  for (const Support& support : rotor.supports) {
    const std::vector<double>& speeds = support.coefficients.speeds();
    if (speeds.empty()) continue;
    const double slack = 1e-4 * speeds.back();
    if (least_speed < speeds.front() - slack || most_speed > speeds.back() + slack) {
      short_tables.push_back(&support);
    }
  }
  if (short_tables.empty()) return {};
  const std::vector<double>& speeds = short_tables.front()->coefficients.speeds();
  const std::size_t others = short_tables.size() - 1;
  return {{code::beyond_table,
           fmt::format("the coefficients of {} are given from {:.0f} to {:.0f} rpm and were extrapolated{}: "
                       "extend the table before trusting results outside it",
                       in_quotes(short_tables.front()->name), rpm({speeds.front()}), rpm({speeds.back()}),
                       others == 0 ? "" : fmt::format(", as were those of {} more", others))}};
}

}  // namespace heavyspot
