#include <gmock/gmock.h>

#include "linkage/design_judge.h"
#include "support/five_bar.h"
#include "support/refusal.h"

namespace heavyspot::linkage {
namespace {

using testing::HasSubstr;

TEST(Design, TwentyPointsMissASpikeThatTheDenseSearchSees) {
  const Task task = paper_task();
  const Sizes spiky{0.595, 0.3, 0.53};
  const auto score = [&](SearchMode mode) {
    return DesignJudge(task, {.mode = mode, .aim = Aim::peak_acceleration, .margin = 0}, Xy{})
        .rule_on(spiky)
        .score;
  };
  EXPECT_LT(score(SearchMode::paper), (Score{0, 2}));
  EXPECT_GT(score(SearchMode::dense), (Score{0, 40}));
  EXPECT_GT(analyse(task, spiky).servo_acceleration.range.most, 51);
}

TEST(Design, EachAimWinsOnItsOwnMeasureAndSeesItTruly) {
  Task task = paper_task();
  task.loads = {.payload = 1};
  std::vector<Design> designs;
  for (const Aim aim : {Aim::rms_acceleration, Aim::peak_acceleration, Aim::rms_torque, Aim::peak_power})
    designs.push_back(design(task, paper_ranges, {.aim = aim}));
  for (const Design& own : designs) {
    EXPECT_NEAR(own.search.cost / own.cost, 1, 2e-3);
    const DesignJudge judge(task, own.options, Xy{});
    for (const Design& other : designs)
      EXPECT_LE(own.search.cost, judge.rule_on(other.search.sizes).score.cost * 1.00001);
  }
  EXPECT_LT(designs[2].cost, 0.8 * designs[0].analysis.servo_motor.torque.rms);
}

TEST(Design, KeepsATransmissionAngleOrSaysThatItCannot) {
  const Analysis found = design(paper_task(), paper_ranges, {.least_transmission = radians(55)}).analysis;
  EXPECT_NEAR(degrees(std::min(found.transmission_at_c.range.least, found.transmission_at_d.range.least)),
              55.02, 0.02);
  EXPECT_GE(found.cycle.mechanism().full_turn_margin(), 0.02 - 1e-12);
  EXPECT_THAT(refusal([] { return design(paper_task(), paper_ranges, {.least_transmission = radians(85)}); }),
              HasSubstr("3 path-unreachable: no design within the ranges keeps both transmission angles"));
}

TEST(Design, AMovedPivotAndAFreeServoDoBetter) {
  SizeRanges ranges = paper_ranges;
  ranges.ranges[SizeRanges::x] = {-0.1, 0.1};
  EXPECT_LT(design(paper_task(), ranges).cost, 0.744);
  EXPECT_LT(design(paper_task(), paper_ranges, {.double_crank = false}).cost, 0.7);
}

}  // namespace
}  // namespace heavyspot::linkage
