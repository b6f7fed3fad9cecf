#include "formats/coefficients_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "core/text.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

constexpr Code radius_unchecked{"radius-unchecked"};
constexpr std::size_t most_saved_rows = 100'000;

std::string row_text(const Job& job, const Sensitivity& machine, Index i) {
  const Row& row = machine.rows[i];
  std::string text =
      fmt::format("\n[[reading]]\nsensor = {}\nunit = \"{}\"\namplitude = \"{}\"\n", toml_string(row.name),
                  row.scale.unit.symbol, name_of(row.scale.detector, detector_names));
  if (!row.condition.empty()) text += fmt::format("condition = {}\n", toml_string(row.condition));
  if (row.speed) text += fmt::format("speed = \"{:.7g} rpm\"\n", rpm(*row.speed));
  const double per_mass = job.conventions.mass_unit.in_si;
  std::vector<std::string> effects;
  std::vector<std::string> scatters;
  for (Index p = 0; p < machine.influence.cols(); ++p) {
    const std::string plane = toml_string(job.planes[p].name);
    const Polar effect = to_meter(machine.influence(i, p) * per_mass, job.conventions.phase, row.scale);
    effects.push_back(fmt::format("{} = \"{:.7g} @ {:.4f}\"", plane, effect.size, effect.angle_deg));
    if (machine.row_covariance.empty()) continue;
    const double scatter = std::sqrt(machine.row_covariance[i].block<2, 2>(2 * p + 2, 2 * p + 2).trace() / 2);
    scatters.push_back(fmt::format("{} = {:.3g}", plane, scatter * per_mass / row.scale.in_si()));
  }
  return text + fmt::format("effect = {{ {} }}\nscatter = {{ {} }}\n", fmt::join(effects, ", "),
                            fmt::join(scatters, ", "));
}

/// For each of the job's planes: its place among the saved ones, and its radius over the saved radius.
struct SavedPlanes {
  std::vector<std::string> names;
  std::vector<std::size_t> index;
  std::vector<double> leverage;
};

SavedPlanes match_planes(const TomlValue& file, Job& job) {
  const auto tables = read_tables(file, "plane", most_saved_rows);
  SavedPlanes saved{.names = read_names(tables)};
  for (const TomlValue& table : tables) static_cast<void>(table.find("radius"));
  for (Plane& plane : job.planes) {
    saved.index.push_back(
        at_place(file.place() + ", planes", [&] { return choose(plane.name, saved.names); }));
    const auto radius = tables[saved.index.back()].find("radius");
    if (radius && !plane.radius) plane.radius = {radius->positive_si(Dimension::length)};
    if (!radius && plane.radius) {
      job.warnings.push_back(
          {radius_unchecked, fmt::format("the saved coefficients give no radius for plane {}: fit "
                                         "the weight at the radius of their trial weight",
                                         in_quotes(plane.name))});
    }
    saved.leverage.push_back(radius ? plane.radius->si / radius->positive_si(Dimension::length) : 1);
  }
  return saved;
}

Row read_saved_row(const TomlValue& table, const Terms& terms, const Job& job) {
  Row row{.name = table.at("sensor").text(), .scale = read_scale(table, terms)};
  if (const auto value = table.find("condition")) row.condition = value->text();
  if (const auto value = table.find("speed")) row.speed = {value->positive_si(Dimension::speed)};
  const auto sensor = std::ranges::find(job.sensors, row.name, &Sensor::name);
  if (sensor == job.sensors.end()) return row;
  row.sensor = sensor - job.sensors.begin();
  if (sensor->scale.unit.dimension != row.scale.unit.dimension) {
    table.at("unit").fail(
        fmt::format("the job's sensor {} reads {}, but its coefficients are for {}: measure as before",
                    in_quotes(row.name), sensor->scale.unit.symbol, row.scale.unit.symbol));
  }
  return row;
}

}  // namespace

std::string coefficients_text(const Job& job, const Sensitivity& machine) {
  if (machine.is_modelled) {
    throw CannotAnswer(code::not_enough_data,
                       "this job's coefficients come from a model and not from trial runs: keep the fitted "
                       "model instead (--save-model), and name it as the next job's rotor");
  }
  std::string text = fmt::format(
      "# Influence coefficients: what a weight of per_mass at 0° in each plane adds to each reading.\n"
      "# They hold while the sensors, the tach and its mark stay where they were.\n"
      "format = 1\ntitle = {}\nper_mass = \"1 {}\"\n",
      toml_string(job.title), job.conventions.mass_unit.symbol);
  if (job.mark_edge) text += fmt::format("mark_edge = \"{}\"\n", name_of(*job.mark_edge, mark_edge_names));
  text += fmt::format("\n[conventions]\nweight_angles = \"{}\"\nphase = \"{}\"\n",
                      name_of(job.conventions.weight_angles, weight_angle_names),
                      name_of(job.conventions.phase, sense_names));
  for (const Plane& plane : job.planes) {
    text += fmt::format("\n[[plane]]\nname = {}\n", toml_string(plane.name));
    if (plane.radius) text += fmt::format("radius = \"{:.9g} mm\"\n", plane.radius->si * 1e3);
  }
  const std::size_t heading = text.size();
  for (Index i = 0; i < machine.influence.rows(); ++i) {
    if (machine.rows[i].sensor && machine.rows[i].has_phase) text += row_text(job, machine, i);
  }
  if (text.size() == heading) {
    throw CannotAnswer(code::not_enough_data,
                       "this job gives no coefficients with phase to save: take trial runs with a key-phase");
  }
  return text;
}

void read_coefficients(const Path& path, Job& job) {
  const TomlValue file = TomlValue::read(path);
  file.check_format(1);
  static_cast<void>(file.find("title"));
  const Terms terms = read_terms(file);
  const double per_mass = file.at("per_mass").positive_si(Dimension::mass);
  job.conventions.mass_unit =
      file.at("per_mass").as([](auto typed) { return parse_measure(typed, Dimension::mass).unit; });
  if (const auto value = file.find("mark_edge")) job.mark_edge = value->choice<MarkEdge>(mark_edge_names);
  const SavedPlanes planes = match_planes(file, job);
  const auto tables = read_tables(file, "reading", most_saved_rows);

  Sensitivity& saved = job.coefficients.emplace();
  saved.influence.resize(static_cast<Index>(tables.size()), static_cast<Index>(job.planes.size()));
  saved.as_found.setZero(saved.influence.rows());
  for (Index i = 0; i < saved.influence.rows(); ++i) {
    const Row& row = saved.rows.emplace_back(read_saved_row(tables[i], terms, job));
    const auto effects = by_name(tables[i].at("effect"), planes.names);
    const auto scatter = tables[i].find("scatter");
    const auto scatters = scatter ? by_name(*scatter, planes.names) : decltype(effects)(effects.size());
    Vector variance = Vector::Zero(2 * saved.influence.cols() + 2);
    for (Index p = 0; p < saved.influence.cols(); ++p) {
      const std::size_t at = planes.index[p];
      if (!effects[at])
        tables[i].at("effect").fail(fmt::format("add the effect of plane {}", in_quotes(planes.names[at])),
                                    code::missing_key);
      const double per_kg = planes.leverage[p] / per_mass;
      saved.influence(i, p) = per_kg * read_vibration_vector(*effects[at], row.scale, terms);
      if (scatters[at])
        variance.segment<2>(2 * p + 2).setConstant(
            square(per_kg * row.scale.in_si() * scatters[at]->number()));
    }
    saved.row_covariance.emplace_back(variance.asDiagonal());
  }
  file.reject_unknown_keys();
  if (std::ranges::none_of(saved.rows, [](const Row& row) { return row.sensor.has_value(); })) {
    file.fail(fmt::format("these coefficients are for sensors {}: give the job's sensors the same names",
                          list_of(names_of(saved.rows))));
  }
}

}  // namespace heavyspot
