#include "formats/job_modes.h"

#include <cmath>

#include "core/text.h"
#include "formats/job_solve.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

constexpr long most_job_modes = 20;

std::vector<double> read_mode_shape(const TomlValue& table, const std::vector<std::string>& names,
                                    double modal_mass) {
  std::vector<double> shape;
  for (const auto& entry : by_name(table, names)) {
    if (!entry) table.fail("give the shape at " + in_quotes(names[shape.size()]) + " too", code::missing_key);
    shape.push_back(entry->number() / std::sqrt(modal_mass));
  }
  return shape;
}

TypedMode read_typed_mode(const TomlValue& table, const Job& job) {
  TypedMode mode{{table.at("speed").positive_si(Dimension::speed)}, table.at("damping").as(parse_share)};
  if (!table.find("modal_mass") && !table.find("at_sensors") && !table.find("at_planes")) return mode;
  const double modal_mass = table.at("modal_mass").positive_si(Dimension::mass);
  mode.at_sensors = read_mode_shape(table.at("at_sensors"), names_of(job.sensors), modal_mass);
  mode.at_planes = read_mode_shape(table.at("at_planes"), names_of(job.planes), modal_mass);
  return mode;
}

}  // namespace

void read_modes(const TomlValue& file, Job& job) {
  ModeOptions& options = job.modes;
  for (const TomlValue& table : file.list("mode")) {
    const TypedMode mode = read_typed_mode(table, job);
    if (!options.typed.empty() && mode.speed <= options.typed.back().speed)
      table.at("speed").fail("list the modes by rising speed");
    options.typed.push_back(mode);
  }
  const auto table = file.find("modes");
  if (!table) return;
  if (const auto value = table->find("from")) options.from_bode = value->index_in({"bode", "model"}) == 0;
  if (const auto value = table->find("count")) options.count = value->whole_number(1, most_job_modes);
  if (const auto value = table->find("planes"))
    options.keeps_rigid_balance = value->index_in({"N", "N+2"}) == 1;
}

}  // namespace heavyspot
