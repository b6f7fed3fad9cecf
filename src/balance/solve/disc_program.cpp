#include "balance/solve/disc_program.h"

#include <algorithm>

namespace heavyspot {
namespace {

/// With fewer discs than this for each unknown, one solve of them all is the quicker.
constexpr Index discs_worth_sifting = 40;

DiscProgram part_of(const DiscProgram& program, const Vector& chosen) {
  DiscProgram part{program.discs.weighted(chosen), {}, program.radii, program.squares};
  for (Index i = 0; i < chosen.size(); ++i) {
    if (chosen(i) != 0) part.radius_of.push_back(program.radius_of[i]);
  }
  return part;
}

/// Chooses the disc farthest outside in each stretch of rows, as neighbours (one sensor at nearly one speed)
/// mostly repeat each other. Returns whether there was any.
bool choose_outsiders(const DiscProgram& program, const DiscSolution& solution, double tolerance,
                      Vector& chosen) {
  const ComplexVector values = program.discs.at(solution.x);
  const Index stretch = values.size() / (4 * solution.x.size() + 4) + 1;
  bool any = false;
  for (Index first = 0; first < values.size(); first += stretch) {
    Index farthest = -1;
    double most = 1 + 2 * tolerance;
    for (Index i = first; i < std::min(first + stretch, values.size()); ++i) {
      const Index which = program.radius_of[i];
      const double radius = which == DiscProgram::unit_radius ? 1 : std::max(solution.radii(which), 1e-12);
      const double ratio = std::norm(values(i)) / (radius * radius);
      if (chosen(i) != 0 || ratio <= most) continue;
      most = ratio;
      farthest = i;
    }
    if (farthest < 0) continue;
    chosen(farthest) = 1;
    any = true;
  }
  return any;
}

}  // namespace

ComplexVector solve_discs(const DiscProgram& program, const ComplexVector& start, double tolerance) {
  if (program.discs.size() < discs_worth_sifting * (start.size() + 1))
    return interior_point(program, start, tolerance).x;
  // A radius with no disc would fall without end.
  Vector chosen = Vector::Zero(program.discs.size());
  chosen(0) = 1;
  for (Index radius = 0; radius < program.radii; ++radius) {
    chosen(std::ranges::find(program.radius_of, radius) - program.radius_of.begin()) = 1;
  }
  DiscSolution solution{start, Vector::Zero(program.radii)};
  choose_outsiders(program, solution, tolerance, chosen);
  do {
    solution = interior_point(part_of(program, chosen), start, tolerance);
  } while (choose_outsiders(program, solution, tolerance, chosen));
  return solution.x;
}

}  // namespace heavyspot
