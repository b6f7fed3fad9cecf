#include "formats/job_pieces.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

/// A piece typed by its angle is in a hole that lies within this of it.
constexpr double hole_width = radians(0.5);

Piece piece_at_angle(double mass, double typed_radians, const Plane& plane, WeightAngles sense) {
  Piece piece{.mass = mass, .angle = inside_angle(typed_radians, sense)};
  double nearest = hole_width;
  for (int h = 0; h < std::ssize(plane.holes); ++h) {
    const double away = std::abs(std::remainder(piece.angle - plane.holes[h].angle, two_pi));
    if (away > nearest) continue;
    nearest = away;
    piece.hole = h + 1;
  }
  return piece;
}

/// A plane's holes lie at its fitting radius.
Piece piece_in_hole(double mass, std::string_view typed_hole, const Plane& plane) {
  const double number = parse_number(typed_hole);
  if (plane.holes.empty()) {
    throw BadInput(code::bad_value,
                   fmt::format("plane {} has no holes: give it holes, or give this weight an angle",
                               in_quotes(plane.name)));
  }
  if (number != std::floor(number) || number < 1 || number > plane.holes.size()) {
    throw BadInput(code::bad_value, fmt::format("plane {} has no hole {}: use 1 to {}", in_quotes(plane.name),
                                                number, plane.holes.size()));
  }
  const int hole = static_cast<int>(number);
  return {mass, plane.holes[hole - 1].angle, plane.leverage(), hole};
}

Measure parse_mass(std::string_view typed) { return parse_measure(typed, Dimension::mass); }

/// "1.15 g @ 0" or "2 g @ hole 5". A negative mass is a removal.
Piece parse_piece(std::string_view typed, const Plane& plane, WeightAngles sense) {
  const VectorText text = split_vector(typed);
  if (!text.angle) {
    throw BadInput(
        code::bad_value,
        fmt::format("{} has no angle: write it as \"5 g @ 90\" or \"5 g @ hole 3\"", in_quotes(typed)));
  }
  const double mass = parse_mass(text.size).si();
  for (const std::string_view word : {"hole", "blade", "#"}) {
    if (lower(*text.angle).starts_with(word))
      return piece_in_hole(mass, text.angle->substr(word.size()), plane);
  }
  return piece_at_angle(mass, parse_angle(*text.angle), plane, sense);
}

Piece read_piece_table(const TomlValue& table, const Plane& plane, Conventions& conventions) {
  const Measure mass = table.at("mass").as(parse_mass);
  conventions.mass_unit = mass.unit;
  const auto hole = table.find("hole");
  if (hole && table.find("angle")) hole->fail("give either hole or angle, not both");
  Piece piece = hole
                    ? hole->as([&](std::string_view typed) { return piece_in_hole(mass.si(), typed, plane); })
                    : piece_at_angle(mass.si(), table.at("angle").angle(), plane, conventions.weight_angles);
  if (const auto radius = table.find("radius")) {
    if (!plane.radius)
      radius->fail(fmt::format("give plane {} a radius to compare this with", in_quotes(plane.name)));
    piece.leverage = radius->positive_si(Dimension::length) / plane.radius->si;
  }
  return piece;
}

}  // namespace

double inside_angle(double typed_radians, WeightAngles sense) {
  return std::arg(from_weight(1, degrees(typed_radians), sense));
}

std::vector<Pieces> parse_named_pieces(const std::vector<std::string>& typed, const Job& job) {
  std::vector<Pieces> pieces(job.planes.size());
  for (const std::string& entry : typed) {
    at_place("weight " + in_quotes(entry), [&] {
      const std::size_t colon = entry.rfind(':');
      const bool is_named = colon != std::string::npos;
      if (!is_named && pieces.size() > 1) {
        throw BadInput(code::bad_value,
                       fmt::format("name its plane, as in \"{}: 5 g @ 30\"", job.planes[0].name));
      }
      const std::size_t p = is_named ? choose(trim(entry.substr(0, colon)), names_of(job.planes)) : 0;
      pieces[p].push_back(
          parse_piece(entry.substr(is_named ? colon + 1 : 0), job.planes[p], job.conventions.weight_angles));
    });
  }
  return pieces;
}

Pieces read_pieces(const TomlValue& typed, const Plane& plane, Conventions& conventions) {
  Pieces pieces;
  for (const TomlValue& item : typed.items()) {
    if (item.is_table()) {
      pieces.push_back(read_piece_table(item, plane, conventions));
    } else {
      pieces.push_back(item.as(
          [&](std::string_view text) { return parse_piece(text, plane, conventions.weight_angles); }));
      conventions.mass_unit = parse_mass(split_vector(item.text()).size).unit;
    }
    // At another radius than the holes', a piece is in none of them.
    if (std::abs(pieces.back().leverage / plane.leverage() - 1) > 1e-6) pieces.back().hole.reset();
  }
  std::erase_if(pieces, [](const Piece& piece) { return piece.mass == 0; });
  return pieces;
}

}  // namespace heavyspot
