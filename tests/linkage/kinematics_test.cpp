#include <gmock/gmock.h>

#include <random>

#include "support/five_bar.h"
#include "support/refusal.h"

namespace heavyspot::linkage {
namespace {

using testing::HasSubstr;

Xy on_egg(double s) {
  return {0.33 + 0.1 * std::cos(s) + 0.012 * std::cos(2 * s),
          0.37 + 0.075 * std::sin(s) + 0.008 * std::sin(2 * s)};
}
Xy on_clover(double s) { return Xy{0.35, 0.35} + (0.08 + 0.04 * std::cos(3 * s)) * towards(s); }

TEST(Kinematics, ForwardUndoesInverseOnBothBranchesAndElbowsAndAtTheSingularPoses) {
  Task task = task_along(on_egg);
  const ClosedPath& path = task.outline.path;
  for (const Branch branch : {Branch::ccw, Branch::cw}) {
    for (const Sizes& sizes : {Sizes{0.42, 0.3, 0.5}, Sizes{0.45, 0.3, 0.7, {0.02, -0.01}, radians(95), 1}}) {
      task.branch = branch;
      const Cycle cycle(task, sizes);
      const Mechanism& links = cycle.mechanism();
      std::vector<double> angles{angle_of(path.at(cycle.reach().stretched_at).value - links.a),
                                 angle_of(links.a - path.at(cycle.reach().folded_at).value)};
      for (int i = 0; i < 50; ++i) angles.push_back(0.37 * i - 7);
      for (const double angle : angles) {
        const Instant now = cycle.at(angle);
        const Xy tool = links.tool(links.assemble(now.joints.value).value());
        EXPECT_LT(length_of(tool - now.tool.value), 1e-10);
        EXPECT_LT(length_of(tool - path.at(path.extreme(tool, -1)).value), 1e-9);
        const double h = 1e-3;
        const double before = cycle.at(angle - h).cam.value;
        const double after = cycle.at(angle + h).cam.value;
        EXPECT_NEAR(now.cam.first, (after - before) / (2 * h), 1e-5);
        EXPECT_NEAR(now.cam.second, (after - 2 * now.cam.value + before) / (h * h), 1e-4);
      }
    }
  }
}

TEST(Kinematics, ReversingThePathReversesTheCrankAndNothingElse) {
  Task task = task_along(on_egg);
  const Cycle forwards(task, {0.42, 0.3, 0.5});
  task.outline.path = task.outline.path.reversed();
  const Cycle backwards(task, {0.42, 0.3, 0.5});
  EXPECT_EQ(backwards.speed(), -forwards.speed());
  EXPECT_NEAR(backwards.at(1).cam.second, forwards.at(1).cam.second, 1e-7);
}

TEST(Kinematics, ADeadPoseOnThePathIsRefused) {
  const Task task{{ClosedPath::circle({0.5, 0}, 0.1)}, 1};
  EXPECT_THAT(refusal([&] { return Cycle(task, {0.3, 0.3, 0.5}); }), HasSubstr("links 2 and 3 fall in line"));
}

TEST(Kinematics, SaysWhereAPathCannotBeTracedAndWhatToChange) {
  const auto attempt = [](const Task& task, const Sizes& sizes) {
    return refusal([&] { return Cycle(task, sizes); });
  };
  EXPECT_THAT(attempt(paper_task(), {0.2, 0.1, 0.55}),
              HasSubstr("3 path-unreachable: links 3 and 4 fall 204 mm short"));
  EXPECT_THAT(attempt(paper_task(), {0.6, 0.2, 0.55}), HasSubstr("must differ by under 304.5 mm"));
  EXPECT_THAT(attempt(paper_task(), {0.4, 0.3, 0.5, {0.35, 0.35}}), HasSubstr("must lie outside the path"));
  EXPECT_THAT(attempt(task_along(on_clover), {0.42, 0.3, 0.5}),
              HasSubstr("would have to turn backwards near"));
}

TEST(Kinematics, ThePivotThatARefusalOffersCanTraceThePath) {
  const Task bean = task_along([](double s) {
    return Xy{0.12 * std::cos(s), 0.5 + 0.03 * std::sin(s) + 0.03 * std::cos(2 * s)};
  });
  const std::string message = refusal([&] { return Cycle(bean, {0.42, 0.3, 0.5}); });
  const std::size_t offer = message.find("A crank pivot at (");
  ASSERT_NE(offer, std::string::npos) << message;
  const Xy pivot{std::stod(message.substr(offer + 18)) / 1e3,
                 std::stod(message.substr(message.find(',', offer) + 1)) / 1e3};
  EXPECT_EQ(refusal([&] {
              return require_trace(bean.outline.path, {bean.outline.path, pivot}, {}, 2880);
            }),
            "no error");
}

TEST(PathFit, UnevenSpacingAndScatterLeaveTheServosMotionAlone) {
  const Sizes sizes{0.42, 0.3, 0.5};
  const double exact = analyse(task_along(on_ellipse, 400), sizes).servo_acceleration.rms;
  std::mt19937 random(3);
  std::uniform_real_distribution<double> either_way(-1, 1);
  const Task uneven = task_along([&](double s) { return on_ellipse(s + 0.07 * either_way(random)); }, 40);
  EXPECT_NEAR(analyse(uneven, sizes).servo_acceleration.rms / exact, 1, 0.002);
  const Task scattered = task_along(
      [&](double s) {
        return on_ellipse(s) + 3e-4 * Xy{either_way(random), either_way(random)};
      },
      1000);
  EXPECT_NEAR(analyse(scattered, sizes).servo_acceleration.rms / exact, 1, 0.02);
  EXPECT_NEAR(scattered.outline.worst_miss, 4e-4, 1e-4);
}

TEST(PathFit, PassesThroughAFewPointsAndKeepsToATolerance) {
  std::vector<Xy> points = points_of(8, on_ellipse);
  points.push_back(points.front());
  const FittedPath few = fit_path(points);
  EXPECT_EQ(few.points.size(), 8);
  EXPECT_LT(few.worst_miss, 3e-6);
  EXPECT_NEAR(CrankReach(few.path, {}).l1, 0.09812477, 1e-7);
  EXPECT_THAT(all_of(few.warnings), HasSubstr("add points there"));
  EXPECT_NEAR(fit_path(points_of(200, on_clover), 1e-3).worst_miss, 0.8e-3, 0.2e-3);
  EXPECT_THAT(refusal([] { return fit_path(points_of(4, on_ellipse)); }), HasSubstr("4 distinct points"));
}

TEST(PathFit, KeepsAStraightSideThatIsGivenByItsEnds) {
  std::vector<Xy> points;
  for (int corner = 0; corner < 4; ++corner) {
    const Xy centre{corner % 3 == 0 ? 0.06 : -0.06, corner < 2 ? 0.03 : -0.03};
    for (int i = 0; i <= 10; ++i) points.push_back(centre + 0.03 * towards(pi / 2 * (corner + i / 10.0)));
  }
  const Bounds box = fit_path(points).path.bounds();
  EXPECT_NEAR(box.x.most, 0.09, 5e-5);
  EXPECT_NEAR(box.y.least, -0.06, 5e-5);
}

TEST(PathFit, RefusesPointsOutOfOrderAndNamesAStrayOne) {
  std::vector<Xy> points = points_of(90, on_ellipse);
  points[45].x -= 0.012;
  EXPECT_THAT(refusal([&] { return fit_path(points); }), HasSubstr("misses the point at (218.0, 350.0) mm"));
  std::ranges::sort(points, {}, &Xy::x);
  EXPECT_THAT(refusal([&] { return fit_path(points); }), HasSubstr("3 path-uncertain"));
}

TEST(Cam, ErrorsFallWithTheOrderOfTheInterpolation) {
  const Cycle cycle(paper_task(), {0.42, 0.3, 0.5});
  const CamTable coarse = cam_table(cycle, 45);
  const CamTable fine = cam_table(cycle, 90);
  EXPECT_NEAR(coarse.linear_error.value() / fine.linear_error.value(), 4, 0.2);
  EXPECT_NEAR(coarse.cubic_error.value() / fine.cubic_error.value(), 16, 1);
  EXPECT_NEAR(coarse.quintic_error.value() / fine.quintic_error.value(), 64, 6);
  EXPECT_NEAR(fine.rows.back().value, fine.rows.front().value, 1e-12);
}

TEST(Analysis, SensitivityIsWhatAWronglyMadeLinkDoes) {
  const Analysis found = analyse(paper_task(), paper_sizes);
  for (std::size_t link = 0; link < 5; ++link) {
    std::array lengths{0.1, 0.5, 0.54, 0.25, 0.55};
    lengths[link] += 1e-7;
    const Mechanism made({lengths[2], lengths[3], lengths[4]}, lengths[0], lengths[1]);
    const Spread error = found.cycle.spread([&](const Instant& now) {
      return length_of(made.tool(made.assemble(now.joints.value).value()) - now.tool.value);
    });
    EXPECT_NEAR(error.range.most / 1e-7, found.sensitivity.per_length[link], 1e-4) << link;
  }
}

TEST(Analysis, TheWorkspaceIsWhereBothRingsOverlap) {
  int inside = 0;
  for (int i = 0; i < 600; ++i) {
    for (int j = 0; j < 600; ++j) {
      const Xy point{0.002 * (i - 299.5), 0.002 * (j - 299.5)};
      inside +=
          std::abs(length_of(point) - 0.5) < 0.1 && std::abs(length_of(point - Xy{0.55, 0}) - 0.54) < 0.25;
    }
  }
  EXPECT_NEAR(analyse(paper_task(), paper_sizes).workspace.area, inside * 4e-6, 1e-3);
}

}  // namespace
}  // namespace heavyspot::linkage
