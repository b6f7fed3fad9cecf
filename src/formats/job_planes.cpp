#include "formats/job_planes.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_planes = 100;

/// "1.15 g @ 0"
Phasor parse_weight(std::string_view typed, Conventions& conventions) {
  const VectorText text = split_vector(typed);
  const Measure mass = parse_measure(text.size, Dimension::mass);
  if (!text.angle) {
    throw BadInput(code::bad_value,
                   fmt::format("{} has no angle: write it as \"5 g @ 90\"", in_quotes(typed)));
  }
  conventions.mass_unit = mass.unit;
  return from_weight(mass.si(), degrees(parse_angle(*text.angle)), conventions.weight_angles);
}

/// A weight as text, or a table with `mass`, `angle` and perhaps its own `radius`.
Phasor read_piece(const TomlValue& piece, const Plane& plane, Conventions& conventions) {
  if (!piece.is_table())
    return piece.as([&](std::string_view typed) { return parse_weight(typed, conventions); });
  const Measure mass =
      piece.at("mass").as([](std::string_view typed) { return parse_measure(typed, Dimension::mass); });
  conventions.mass_unit = mass.unit;
  double leverage = 1;
  if (const auto radius = piece.find("radius")) {
    if (!plane.radius)
      radius->fail(fmt::format("give plane {} a radius to compare this with", in_quotes(plane.name)));
    leverage = radius->positive_si(Dimension::length) / plane.radius->si;
  }
  return from_weight(mass.si() * leverage, degrees(piece.at("angle").angle()), conventions.weight_angles);
}

}  // namespace

void read_planes(const TomlValue& file, Job& job) {
  const auto tables = read_tables(file, "plane", most_planes);
  const auto names = read_names(tables);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Plane& plane = job.planes.emplace_back(Plane{.name = names[i]});
    if (const auto value = tables[i].find("radius")) plane.radius = {value->positive_si(Dimension::length)};
    if (const auto value = tables[i].find("position")) plane.position = value->as(parse<Length>);
  }
}

std::vector<Phasor> read_weights(const TomlValue& run, Job& job) {
  std::vector<Phasor> weights(job.planes.size());
  const auto table = run.find("weights");
  if (!table) return weights;
  const auto typed = by_name(*table, names_of(job.planes));
  for (std::size_t p = 0; p < typed.size(); ++p) {
    if (!typed[p]) continue;
    for (const TomlValue& piece : typed[p]->items())
      weights[p] += read_piece(piece, job.planes[p], job.conventions);
  }
  return weights;
}

}  // namespace heavyspot
