#include "formats/job_planes.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/text.h"
#include "formats/job_pieces.h"
#include "formats/job_solve.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_planes = 100;
constexpr long most_holes = 720;
constexpr std::size_t most_stock_sizes = 100;
constexpr long most_per_hole = 20;

double read_mass(const TomlValue& typed, Conventions& conventions) {
  const double mass = typed.positive_si(Dimension::mass);
  conventions.mass_unit = parse_measure(typed.text(), Dimension::mass).unit;
  return mass;
}

std::vector<Hole> read_hole_angles(const TomlValue& table, const TomlValue& typed, WeightAngles sense) {
  std::vector<Hole> holes;
  const auto first = table.find("first_hole");
  if (!typed.is_list()) {
    const long count = typed.whole_number(1, most_holes);
    for (long h = 0; h < count; ++h)
      holes.push_back({inside_angle((first ? first->angle() : 0) + two_pi * h / count, sense)});
    return holes;
  }
  if (first) first->fail("listed holes have their own angles: remove this key");
  const auto angles = typed.items();
  if (angles.empty() || angles.size() > most_holes)
    typed.fail(fmt::format("list from 1 to {} angles", most_holes));
  for (const TomlValue& angle : angles) {
    const Hole hole{inside_angle(angle.angle(), sense)};
    const auto is_same = [&](const Hole& other) {
      return std::abs(std::remainder(other.angle - hole.angle, two_pi)) < 1e-6;
    };
    if (std::ranges::any_of(holes, is_same))
      angle.fail(fmt::format("there is already a hole at {}: list each once", angle.text()));
    holes.push_back(hole);
  }
  return holes;
}

void read_holes(const TomlValue& table, Plane& plane, Conventions& conventions) {
  const auto holes = table.find("holes");
  const auto blades = table.find("blades");
  if (holes && blades) blades->fail("give either holes or blades, not both");
  if (holes || blades)
    plane.holes = read_hole_angles(table, holes ? *holes : *blades, conventions.weight_angles);
  for (const char* key : {"first_hole", "blocked", "max_per_hole", "max_mass_per_hole"}) {
    if (const auto value = table.find(key); value && plane.holes.empty()) {
      value->fail("this needs a number of holes: add one, such as holes = 16", code::missing_key);
    }
  }
  for (const TomlValue& number : table.list("blocked"))
    plane.holes[number.whole_number(1, std::ssize(plane.holes)) - 1].is_blocked = true;
  if (!plane.holes.empty() && std::ranges::all_of(plane.holes, &Hole::is_blocked)) {
    table.at("blocked").fail("every hole is blocked: free one, or write locked = true");
  }
  if (const auto value = table.find("max_per_hole"))
    plane.max_per_hole = value->whole_number(1, most_per_hole);
  if (const auto value = table.find("max_mass_per_hole"))
    plane.max_mass_per_hole = read_mass(*value, conventions);
}

void read_stock(const TomlValue& table, Plane& plane, Conventions& conventions) {
  for (const TomlValue& size : table.list("stock")) plane.stock.push_back(read_mass(size, conventions));
  if (plane.stock.size() > most_stock_sizes)
    table.at("stock").fail(fmt::format("the limit is {} sizes", most_stock_sizes), code::too_large);
  std::ranges::sort(plane.stock, std::greater());
  if (!plane.stock.empty() && plane.stock.back() > std::min(plane.max_mass, plane.max_mass_per_hole)) {
    table.at("stock").fail(
        "even the lightest of these is over the plane's mass limit: add a lighter size, or raise the limit");
  }
  const auto pieces = table.find("max_pieces");
  const auto tolerance = table.find("tolerance");
  if (plane.stock.empty() && (pieces || tolerance))
    (pieces ? pieces : tolerance)->fail("this needs stock sizes: add stock", code::missing_key);
  if (pieces) plane.max_pieces = pieces->whole_number(1, plane.max_pieces);
  if (tolerance) plane.tolerance = tolerance->as(parse_share);
}

Drill read_drill(const TomlValue& table, const Plane& plane) {
  Drill drill{{table.at("diameter").positive_si(Dimension::length)},
              table.at("density").positive_si(Dimension::density)};
  if (const auto value = table.find("point_angle")) {
    drill.point_angle = value->angle();
    if (drill.point_angle < radians(30) || drill.point_angle > pi)
      value->fail("a drill's point is from 30 to 180 degrees, commonly 118");
  }
  if (const auto value = table.find("max_depth")) drill.max_depth = {value->positive_si(Dimension::length)};
  if (const auto value = table.find("direction")) drill.is_radial = value->index_in({"axial", "radial"}) == 1;
  if (!plane.radius && (drill.is_radial || (drill.max_depth && plane.holes.empty()))) {
    table.fail("to lay out these holes the plane needs a radius: add it", code::missing_key);
  }
  return drill;
}

void read_removal(const TomlValue& table, Plane& plane) {
  const auto drill = table.find("drill");
  const auto remove = table.find("remove");
  plane.removes = remove ? remove->boolean() : drill.has_value();
  if (!drill) return;
  if (!plane.removes || !plane.stock.empty())
    drill->fail("a drilled plane takes neither stock nor remove = false: keep one or the other");
  plane.drill = read_drill(*drill, plane);
}

void read_fitted(const TomlValue& table, Plane& plane, Conventions& conventions) {
  if (const auto value = table.find("existing")) plane.existing = read_pieces(*value, plane, conventions);
  if (const auto value = table.find("keep_fitted")) plane.keep_fitted = value->boolean();
  if (const auto value = table.find("combine")) {
    plane.combine = value->boolean();
    const bool has_cuts =
        std::ranges::any_of(plane.existing, [](const Piece& piece) { return piece.mass < 0; });
    if (plane.combine && (plane.existing.empty() || has_cuts))
      value->fail("list the weights that can come off under existing, and no removals");
  }
  const auto locked = table.find("locked");
  if (!locked) return;
  if (locked->is_list() || locked->is_table() || (locked->is_text() && split_vector(locked->text()).angle)) {
    const Pieces pieces = read_pieces(*locked, plane, conventions);
    if (total_mass(pieces) + total_mass(plane.existing) > plane.max_mass * (1 + 1e-9)) {
      locked->fail("with any existing weights this is more than max_mass: lower one or raise the other");
    }
    plane.locked = total_weight(pieces);
  } else if (locked->boolean()) {
    plane.locked = 0;
  }
  if (plane.locked && (plane.combine || plane.keep_fitted)) {
    locked->fail(
        "a locked plane takes neither combine nor keep_fitted: give the weight that it carries, such as "
        "locked = \"5 g @ 30\"");
  }
}

Plane read_plane(const TomlValue& table, const std::string& name, Conventions& conventions) {
  Plane plane{.name = name};
  if (const auto value = table.find("radius")) plane.radius = {value->positive_si(Dimension::length)};
  if (const auto value = table.find("position")) plane.position = value->as(parse<Length>);
  if (const auto value = table.find("fit_radius")) {
    plane.fit_radius = {value->positive_si(Dimension::length)};
    if (!plane.radius) value->fail("also give the radius of the trial weights, as radius", code::missing_key);
  }
  if (const auto value = table.find("max_mass")) plane.max_mass = read_mass(*value, conventions);
  read_holes(table, plane, conventions);
  read_stock(table, plane, conventions);
  read_removal(table, plane);
  read_fitted(table, plane, conventions);
  return plane;
}

}  // namespace

void read_planes(const TomlValue& file, Job& job) {
  const auto tables = read_tables(file, "plane", most_planes);
  const auto names = read_names(tables);
  for (std::size_t i = 0; i < tables.size(); ++i)
    job.planes.push_back(read_plane(tables[i], names[i], job.conventions));
  if (std::ranges::all_of(job.planes, [](const Plane& plane) { return plane.locked.has_value(); })) {
    tables.back().at("locked").fail(
        "every plane is locked: unlock one, or try these weights with the what-if command");
  }
}

void read_weights(const TomlValue& table, Job& job, Run& run) {
  run.weights.resize(job.planes.size());
  run.pieces.resize(job.planes.size());
  const auto weights = table.find("weights");
  if (!weights) return;
  const auto typed = by_name(*weights, names_of(job.planes));
  for (std::size_t p = 0; p < typed.size(); ++p) {
    if (typed[p]) run.pieces[p] = read_pieces(*typed[p], job.planes[p], job.conventions);
    run.weights[p] = total_weight(run.pieces[p]);
  }
}

}  // namespace heavyspot
