#include "formats/job_verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/verdict/standards.h"
#include "core/text.h"
#include "formats/job_solve.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

Nameplate read_nameplate(const TomlValue& table) {
  Nameplate plate;
  if (const auto value = table.find("mass")) plate.mass = {value->positive_si(Dimension::mass)};
  if (const auto value = table.find("speed")) plate.speed = {value->positive_si(Dimension::speed)};
  if (const auto value = table.find("mass_centre")) plate.mass_centre = value->as(parse<Length>);
  if (const auto value = table.find("bearings")) {
    const auto positions = value->items();
    if (positions.size() != 2 || positions[0].as(parse<Length>) == positions[1].as(parse<Length>)) {
      value->fail("give two different positions along the shaft, such as [\"0 mm\", \"800 mm\"]");
    }
    plate.bearings = {positions[0].as(parse<Length>), positions[1].as(parse<Length>)};
  }
  return plate;
}

/// m/s, from "G6.3", "G 6,3" or 6.3.
double parse_grade(std::string_view typed) {
  const double grade = parse_number(lower(typed).starts_with('g') ? typed.substr(1) : typed);
  if (grade < 0.1 || grade > 4000) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a grade: they run from G0.4 to G4000, and fans are commonly G6.3",
                               in_quotes(typed)));
  }
  return grade / 1e3;
}

void require_radius(const TomlValue& rule, const Plane& plane) {
  if (!plane.radius)
    rule.fail(fmt::format("unbalance is mass times radius: give plane {} a radius", in_quotes(plane.name)),
              code::missing_key);
}

void require_rotor(const TomlValue& rule, const Job& job) {
  if (!job.nameplate.mass || !job.nameplate.speed) {
    rule.fail("under [machine] give the rotor's mass and its highest service speed, as mass and speed",
              code::missing_key);
  }
  for (const Plane& plane : job.planes) {
    require_radius(rule, plane);
    if (job.nameplate.bearings && !plane.position && job.planes.size() > 1) {
      rule.fail(
          fmt::format("to carry unbalance to the bearings, give plane {} a position", in_quotes(plane.name)),
          code::missing_key);
    }
  }
}

void read_modal(const TomlValue& value, VerdictOptions& rules) {
  rules.modal = value.is_list() || value.boolean();
  if (rules.modal && !rules.grade)
    value.fail("modal limits are a share of a grade's: add grade", code::missing_key);
  if (!value.is_list()) return;
  for (const TomlValue& condition : value.items()) rules.critical_conditions.push_back(condition.text());
}

ZoneRule read_zones(const TomlValue& table) {
  ZoneRule rule{table.at("power").as(is_large_machine),
                table.at("support").index_in({"rigid", "flexible"}) == 1};
  if (const auto value = table.find("accept"))
    rule.worst_accepted = static_cast<int>(value->index_in({"A", "B", "C"}));
  return rule;
}

std::vector<std::optional<Unbalance>> read_unbalance_limits(const TomlValue& value,
                                                            const std::vector<Plane>& planes) {
  const auto each =
      value.is_table() ? by_name(value, names_of(planes)) : std::vector(planes.size(), std::optional(value));
  std::vector<std::optional<Unbalance>> limits(planes.size());
  for (std::size_t p = 0; p < planes.size(); ++p) {
    const auto& typed = each[p];
    if (!typed) continue;
    require_radius(*typed, planes[p]);
    limits[p] = {typed->positive_si(Dimension::unbalance)};
  }
  return limits;
}

}  // namespace

void read_verdict_options(const TomlValue& file, Job& job) {
  if (const auto table = file.find("machine")) {
    job.nameplate = read_nameplate(*table);
    table->reject_unknown_keys();  // A misspelt key is better named than reported missing.
  }
  const auto table = file.find("verdict");
  if (!table) return;
  VerdictOptions& rules = job.verdict;
  if (const auto value = table->find("grade")) {
    rules.grade = value->as(parse_grade);
    require_rotor(*value, job);
  }
  if (const auto value = table->find("api"); value && value->boolean()) {
    rules.api = true;
    require_rotor(*value, job);
  }
  if (const auto value = table->find("modal")) read_modal(*value, rules);
  if (const auto value = table->find("zones")) rules.zones = read_zones(*value);
  if (const auto value = table->find("limit")) rules.vibration = read_vibration_limits(*value, job.sensors);
  if (const auto value = table->find("unbalance"))
    rules.unbalance = read_unbalance_limits(*value, job.planes);
}

double read_broadband(const TomlValue& typed, const Scale& sensor) {
  const bool reads_velocity = sensor.unit.dimension == Dimension::velocity;
  const Scale scale{reads_velocity ? sensor.unit : parse_unit("mm/s", Dimension::velocity), Detector::rms};
  const bool is_bare = typed.text().find_first_not_of("0123456789+-.,eE") == std::string::npos;
  if (is_bare && !reads_velocity)
    typed.fail(fmt::format("broadband is an rms velocity: write it as \"{} mm/s\"", typed.text()));
  return read_amplitude(typed, scale) / std::numbers::sqrt2;
}

}  // namespace heavyspot
