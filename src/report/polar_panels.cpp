#include "report/polar_panels.h"

#include "report/wording.h"

namespace heavyspot {
namespace {

Panel polar_panel(const Job& job, std::string title, bool grows_with_rotation, std::string angles,
                  std::string radii) {
  const bool turns_clockwise = !job.geometry.view || job.geometry.view->rotation == Rotation::clockwise;
  return {.kind = Panel::Kind::polar,
          .title = std::move(title),
          .x{.label = std::move(angles)},
          .y{.label = std::move(radii)},
          .clockwise = turns_clockwise == grows_with_rotation};
}

}  // namespace

Panel weight_panel(const Job& job, std::string title) {
  const Conventions& terms = job.conventions;
  return polar_panel(job, std::move(title), terms.weight_angles == WeightAngles::with_rotation,
                     "degrees " + sense_words(terms), "mass in " + std::string(terms.mass_unit.symbol));
}

Point weight_point(Phasor weight, const Conventions& terms) {
  const Polar polar = to_weight(weight / terms.mass_unit.in_si, terms.weight_angles);
  return {polar.angle_deg, polar.size};
}

Panel row_panel(const Job& job, const Row& row) {
  if (row.kind != Row::Kind::vibration) {
    Panel panel = weight_panel(job, label_of(row));
    panel.y.label = unit_words(row.scale);
    return panel;
  }
  const Sense sense = job.conventions.phase;
  return polar_panel(job, label_of(row), sense == Sense::lead,
                     "degrees of phase " + name_of(sense, sense_names), unit_words(row.scale));
}

std::vector<Point> circle_about(Phasor centre, double radius, const std::function<Point(Phasor)>& point) {
  constexpr int steps = 90;
  std::vector<Point> points;
  points.reserve(steps + 1);
  for (int k = 0; k <= steps; ++k) points.push_back(point(centre + std::polar(radius, two_pi * k / steps)));
  return points;
}

}  // namespace heavyspot
