#include <gmock/gmock.h>

#include <map>

#include "balance/balance.h"
#include "balance/place/drilling.h"
#include "balance/place/place.h"
#include "support/phasor_matchers.h"
#include "support/random_machine.h"
#include "support/refusal.h"

namespace heavyspot {
namespace {

Plane plane_with_holes(int count, std::vector<double> stock = {}) {
  Plane plane{.name = "A", .stock = std::move(stock)};
  for (int h = 0; h < count; ++h) plane.holes.push_back({two_pi * h / count});
  return plane;
}

Placement best_way(const Plane& plane, Phasor ideal) {
  return ways_to_place(plane, room_in({.planes{plane}}, 0), ideal).front();
}

Plane any_plane(Dice& dice, int most_holes) {
  Plane plane = plane_with_holes(dice.from(2, most_holes));
  for (Hole& hole : plane.holes) {
    hole.is_blocked = dice.from(0, 5) == 0;
    if (plane.holes.size() % 2 == 1) hole.angle = dice.between(-pi, pi);
  }
  if (dice.from(0, 2) == 0) plane.max_mass = dice.between(3, 25);
  if (dice.from(0, 2) == 0) plane.max_mass_per_hole = dice.between(2, 12);
  return plane;
}

void expect_within_rules(const Plane& plane, const Placement& placement) {
  std::map<int, Pieces> by_hole;
  for (const Piece& piece : placement.added) by_hole[piece.hole.value()].push_back(piece);
  for (const auto& [hole, pieces] : by_hole) {
    EXPECT_FALSE(plane.holes.at(hole - 1).is_blocked);
    EXPECT_EQ(pieces.front().angle, plane.holes[hole - 1].angle);
    EXPECT_LE(pieces.size(), plane.max_per_hole);
    EXPECT_LE(total_mass(pieces), plane.max_mass_per_hole * (1 + 1e-9));
  }
  EXPECT_LE(total_mass(placement.added), plane.max_mass * (1 + 1e-8));
  EXPECT_THAT(total_weight(placement.added), IsNearPhasor(placement.weight, 1e-9));
}

/// Lowers the least miss for each number of pieces by trying every way to add more, from one hole and size
/// on.
void try_everything(const Plane& plane, Phasor rest, Pieces& so_far, std::size_t first,
                    std::vector<double>& least) {
  least[so_far.size()] = std::min(least[so_far.size()], std::abs(rest));
  for (std::size_t k = first;
       k < plane.holes.size() * plane.stock.size() && std::ssize(so_far) < plane.max_pieces; ++k) {
    const int hole = static_cast<int>(k / plane.stock.size());
    const Piece piece{plane.stock[k % plane.stock.size()], plane.holes[hole].angle, 1, hole};
    int count = 1;
    double mass = piece.mass;
    for (const Piece& other : so_far) {
      count += other.hole == hole;
      mass += other.hole == hole ? other.mass : 0;
    }
    if (plane.holes[hole].is_blocked || count > plane.max_per_hole || mass > plane.max_mass_per_hole ||
        total_mass(so_far) + piece.mass > plane.max_mass)
      continue;
    so_far.push_back(piece);
    try_everything(plane, rest - piece.weight(), so_far, k, least);
    so_far.pop_back();
  }
}

TEST(Stock, AgreesWithTryingEverything) {
  Dice dice(1);
  int within = 0;
  for (int count = 0; count < 400; ++count) {
    Plane plane = any_plane(dice, count % 3 == 0 ? 4 : 7);
    plane.stock = {10, 5, 2};
    plane.max_per_hole = count % 3 == 0 ? 2 : 1;
    plane.max_pieces = dice.from(2, 8);
    plane.tolerance = count % 2 == 0 ? 0.01 : 0.1;
    const Phasor ideal = std::pow(10, dice.between(0, 1.3)) * dice.phasor();
    std::vector<double> least(9, HUGE_VAL);
    Pieces none;
    try_everything(plane, ideal, none, 0, least);

    const Placement found = best_way(plane, ideal);
    expect_within_rules(plane, found);
    EXPECT_TRUE(found.is_proven);
    auto expected =
        std::ranges::find_if(least, [&](double miss) { return miss <= plane.tolerance * std::abs(ideal); });
    within += expected != least.end();
    if (expected == least.end())
      expected =
          std::ranges::find_if(least, [&](double miss) { return miss <= std::ranges::min(least) + 1e-9; });
    EXPECT_NEAR(std::abs(found.weight - ideal), *expected, 1e-9) << count;
    EXPECT_EQ(found.added.size(), expected - least.begin()) << count;
  }
  EXPECT_GT(within, 10);
}

TEST(Stock, SeventyTwoHolesTakeTheFewestPiecesThatCanReach) {
  const Placement found = best_way(plane_with_holes(72, {10, 5, 2}), std::polar(87.0, 1.0));
  EXPECT_TRUE(found.is_proven);
  EXPECT_EQ(found.added.size(), 9);
  EXPECT_THAT(found.weight, IsNearPhasor(std::polar(87.0, 1.0), 0.87));
}

TEST(Stock, ASearchCutShortSaysSo) {
  Plane plane = plane_with_holes(72, {10, 5, 2});
  plane.tolerance = 0;
  plane.max_pieces = 5;
  const Placement found = best_way(plane, std::polar(7.3, 1.0));
  EXPECT_FALSE(found.is_proven);
  EXPECT_THAT(found.weight, IsNearPhasor(std::polar(7.3, 1.0), 0.01));
}

TEST(Stock, InAGrooveTwoPiecesSwingApart) {
  const Placement found = best_way({.stock = {10}}, 10 * std::sqrt(2.0));
  ASSERT_EQ(found.added.size(), 2);
  EXPECT_NEAR(std::abs(degrees(found.added[0].angle)), 45, 1e-6);
  EXPECT_EQ(best_way({.stock = {10, 3}}, 3.02).added.size(), 1);
  const Placement heavy = best_way({.stock = {10, 3}}, Phasor(0, 41));
  EXPECT_EQ(heavy.added.size(), 5);
  EXPECT_THAT(heavy.weight, IsNearPhasor(Phasor(0, 41), 1e-9));
}

TEST(Spread, MakesTheWeightOrTheClosestWithinTheRules) {
  Dice dice(2);
  for (int count = 0; count < 300; ++count) {
    Plane plane = any_plane(dice, 16);
    const Phasor ideal = 6.0 * dice.phasor();
    const Placement found = best_way(plane, ideal);
    expect_within_rules(plane, found);
    const Phasor miss = ideal - found.weight;
    if (std::abs(miss) < 2e-3 * std::abs(ideal)) continue;
    // What can be made is convex, so the closest point is also the farthest towards the miss.
    const auto gain = [&](Phasor weight) { return std::real(weight * std::conj(miss)) / std::abs(miss); };
    std::ranges::sort(plane.holes, {}, [&](const Hole& hole) { return -gain(std::polar(1.0, hole.angle)); });
    double left = std::min(plane.max_mass, 3 * std::abs(ideal));
    double farthest = 0;
    for (const Hole& hole : plane.holes) {
      const double mass = hole.is_blocked ? 0 : std::min(left, plane.max_mass_per_hole);
      farthest += std::max(0.0, gain(std::polar(mass, hole.angle)));
      left -= mass;
    }
    EXPECT_NEAR(gain(found.weight), farthest, 0.01 * std::abs(ideal)) << count;
  }
}

TEST(Spread, AWeightInLineWithAHoleIsOnePiece) {
  for (const int holes : {1, 2, 3, 16}) {
    for (const double off : {-1e-7, 0.0, 1e-7}) {
      const Placement found = best_way(plane_with_holes(holes), std::polar(5.0, off));
      ASSERT_EQ(found.added.size(), 1);
      EXPECT_NEAR(found.added[0].mass, 5, 1e-5);
    }
  }
}

TEST(Drilling, DepthFollowsFromDiameterAndDensity) {
  Drill drill{{0.010}, 7850};
  const double per_metre = 7850 * pi * 0.005 * 0.005;
  EXPECT_NEAR(cut_for(drill, 0, &Cut::mass, 0.005).depth, 0.005 / per_metre, 1e-12);
  drill.is_radial = true;
  const Cut radial = cut_for(drill, 0.05, &Cut::effect, 0.005);
  EXPECT_NEAR(per_metre * radial.depth * (0.05 - radial.depth / 2), 0.005 * 0.05, 1e-12);
  // A right-angled point is as long as the radius, and takes a third of the metal that a flat end would.
  drill = {{0.010}, 7850, pi / 2};
  EXPECT_NEAR(cut_for(drill, 0, &Cut::mass, 0.005).depth, 0.005 / per_metre + 0.005 * 2 / 3, 1e-12);
}

TEST(Drilling, ShallowHolesSpreadRoundTheRim) {
  const Plane plane{.radius = Length{0.1},
                    .removes = true,
                    .drill = Drill{{0.008}, 7850, radians(118), Length{0.01}, true}};
  const Placement found = best_way(plane, 0.012);
  EXPECT_THAT(found.weight, IsNearPhasor(0.012, 1e-5));
  EXPECT_EQ(found.added.size(), 5);
  for (const Piece& piece : found.added) {
    EXPECT_LT(piece.mass, 0);
    EXPECT_LE(piece.depth.value().si, 0.01);
    EXPECT_LT(std::cos(piece.angle), -0.9);
  }
}

TEST(JointPlacement, RoundingsOffsetEachOther) {
  Dice dice(3);
  double alone = 0;
  double together = 0;
  for (int count = 0; count < 20; ++count) {
    Sensitivity machine = machine_of(ComplexVector::Zero(2), ComplexMatrix{{1.0, 0.75}, {0.75, 1.0}});
    machine.as_found = rows_of(machine).at(5 * dice.matrix(2, 1));
    Job job = job_for(machine);
    job.planes.assign(2, plane_with_holes(6, {5, 2}));
    const Solution solution = solve(job, machine);
    const Placed placed = place(job, machine, solution);
    if (placed.ideal != solution.weights) continue;
    const ComplexVector closest{
        {best_way(job.planes[0], placed.ideal(0)).weight, best_way(job.planes[1], placed.ideal(1)).weight}};
    EXPECT_LE(rows_of(machine).at(placed.weights()).norm(), rows_of(machine).at(closest).norm() + 1e-12);
    alone += rows_of(machine).at(closest).norm();
    together += rows_of(machine).at(placed.weights()).norm();
  }
  EXPECT_LT(together, 0.9 * alone);
}

TEST(JointPlacement, HalfOfACoupleIsNeverFitted) {
  const Sensitivity machine = machine_of(ComplexVector{{-3.0, 3.0}}, ComplexMatrix{{1.0, 0.7}, {0.7, 1.0}});
  Job job = job_for(machine);
  job.planes[0] = plane_with_holes(4, {1});
  const Result result = answer(job, {machine});
  EXPECT_THAT(result.corrections[0].ideal, IsNearPhasor(10, 1e-9));
  EXPECT_THAT(result.corrections[0].placement.weight, IsNearPhasor(1, 1e-9));
  EXPECT_LT(std::abs(result.corrections[1].ideal), 2);
  EXPECT_GT(result.reduction, 0);
  EXPECT_THAT(all_of(result.warnings), testing::HasSubstr("placement-short"));
}

TEST(JointPlacement, NoAnswerRaisesVibrationOrBreaksARule) {
  Dice dice(4);
  int refused = 0;
  for (int count = 0; count < 100; ++count) {
    Sensitivity machine = random_machine(dice, 4, 3);
    machine.as_found *= std::pow(10, dice.between(0, 1.3));
    Job job = job_for(machine, count % 2 == 0 ? Objective::min_max : Objective::least_squares);
    job.solve.independence = 0;
    for (Plane& plane : job.planes) {
      plane = any_plane(dice, 6);
      if (dice.from(0, 1) == 0) plane.stock = {5, 2};
    }
    Result result;
    if (refusal([&] { return result = answer(job, {machine}); }).starts_with("3 may-do-harm")) {
      ++refused;
      continue;
    }
    ASSERT_EQ(result.corrections.size(), 3);
    EXPECT_GE(result.reduction, -1e-6);
    for (std::size_t p = 0; p < 3; ++p) expect_within_rules(job.planes[p], result.corrections[p].placement);
  }
  EXPECT_LE(refused, 5);
}

}  // namespace
}  // namespace heavyspot
