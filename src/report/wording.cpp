#include "report/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"

namespace heavyspot {

std::string mass_words(double mass, const Conventions& terms) {
  return show(std::abs(mass), terms.mass_unit);
}

std::string weight_words(Phasor weight, const Conventions& terms) {
  const Polar polar = to_weight(weight, terms.weight_angles);
  return fmt::format("{} at {}", mass_words(polar.size, terms), show_angle(polar.angle_deg));
}

double angle_deg_of(const Piece& piece, const Conventions& terms) {
  // Rounded so that a hole at 22.5° is not reported at 22.499999999999996°.
  return wrap_degrees(
      std::round(1e9 * to_weight(std::polar(1.0, piece.angle), terms.weight_angles).angle_deg) / 1e9);
}

std::string place_words(const Piece& piece, const Conventions& terms) {
  const double angle = angle_deg_of(piece, terms);
  if (!piece.hole) return "at " + show_angle(angle);
  return fmt::format("{} hole {} at {}", piece.mass < 0 ? "from" : "in", *piece.hole,
                     show_angle(angle, angle == std::round(angle) ? 0 : 1));
}

std::string sense_words(const Conventions& terms) {
  return fmt::format("{} rotation from the mark",
                     terms.weight_angles == WeightAngles::with_rotation ? "with" : "against");
}

std::string length_words(Length length, const Conventions& terms) {
  return show(length.si, parse_unit(terms.is_imperial() ? "in" : "mm", Dimension::length));
}

std::string unit_words(const Scale& scale) {
  const Dimension kind = scale.unit.dimension;
  return kind == Dimension::unbalance || kind == Dimension::mass ? std::string(scale.unit.symbol)
                                                                 : scale.label();
}

std::string amount_words(double size, const Scale& scale, double reference) {
  return significant(size < 1e-6 * reference ? 0 : size / scale.in_si()) + " " + unit_words(scale);
}

Polar polar_of(Phasor value, const Row& row, const Conventions& terms) {
  return row.kind == Row::Kind::vibration ? to_meter(value, terms.phase, row.scale)
                                          : to_weight(value / row.scale.in_si(), terms.weight_angles);
}

}  // namespace heavyspot
