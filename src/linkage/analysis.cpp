#include "linkage/analysis.h"

#include "core/conventions.h"
#include "core/statistics.h"
#include "linkage/words.h"

namespace heavyspot::linkage {
namespace {

constexpr double poor_angle = radians(30);
constexpr double notable_unevenness = 10;

/// The rings about A and about E overlap. At each radius about A that leaves one range of bearings a side.
Workspace workspace_of(const Mechanism& links) {
  const Sizes& sizes = links.sizes;
  const auto bearing = [&](double radius, double from_e) {
    return std::acos(std::clamp(
        (square(radius) + square(sizes.l5) - square(from_e)) / (2 * radius * sizes.l5), -1.0, 1.0));
  };
  constexpr int rings = 200;
  constexpr int arc_steps = 60;
  std::vector<std::pair<double, Interval>> arcs;
  Workspace space;
  for (int i = 0; i <= rings; ++i) {
    const double radius = links.l2 + links.l1 * (2.0 * i / rings - 1);
    const Interval arc{bearing(radius, sizes.l3 - sizes.l4), bearing(radius, sizes.l3 + sizes.l4)};
    space.area += (i % rings == 0 ? 1 : 2) * radius * arc.width() * 2 * links.l1 / rings;
    if (arc.width() > 0) arcs.emplace_back(radius, arc);
  }
  const auto add = [&](double radius, double angle) {
    space.lobes[0].push_back(links.a + radius * towards(sizes.frame_angle + angle));
    space.lobes[1].push_back(links.a + radius * towards(sizes.frame_angle - angle));
  };
  for (const auto& [radius, arc] : arcs) add(radius, arc.least);
  for (int i = 1; i < arc_steps; ++i)
    add(arcs.back().first, arcs.back().second.least + arcs.back().second.width() * i / arc_steps);
  for (std::size_t ring = arcs.size(); ring-- > 0;) add(arcs[ring].first, arcs[ring].second.most);
  for (int i = 1; i < arc_steps; ++i)
    add(arcs.front().first, arcs.front().second.most - arcs.front().second.width() * i / arc_steps);
  return space;
}

Bounds envelope_of(const Cycle& cycle) {
  const Mechanism& links = cycle.mechanism();
  Bounds box;
  box.take(links.e);
  for (const CrankNode& node : cycle.branches()[0].nodes) {
    box.take(links.a + node.arm);
    box.take(node.tool.value);
    box.take(links.e + links.sizes.servo_dyad().follow(links.e, node.tool).arm);
  }
  return box;
}

/// Errors in l1 and l2 push the tool along link 2 and slide it round D; the others do the same for link 3.
LengthSensitivity sensitivity_of(const Cycle& cycle, double tolerance) {
  const Mechanism& links = cycle.mechanism();
  const Xy frame = towards(links.sizes.frame_angle);
  LengthSensitivity found;
  for (const CrankNode& node : cycle.branches()[0].nodes) {
    const Pose pose =
        links.pose_with(node.arm, node.tool.value, links.sizes.servo_dyad().follow(links.e, node.tool).arm);
    const Xy e2 = 1 / links.l2 * pose.r2;
    const Xy e3 = 1 / links.sizes.l3 * pose.r3;
    const double gain = 1 / std::abs(cross(e2, e3));
    const std::array pushes{std::abs(dot(e2, pose.r1)) / links.l1, 1.0, 1.0,
                            std::abs(dot(e3, pose.r4)) / links.sizes.l4, std::abs(dot(e3, frame))};
    double squares = 0;
    for (std::size_t i = 0; i < pushes.size(); ++i) {
      found.per_length[i] = std::max(found.per_length[i], gain * pushes[i]);
      squares += square(pushes[i]);
    }
    const double along_2 = pushes[0] + pushes[1];
    const double along_3 = pushes[2] + pushes[3] + pushes[4];
    const double both = square(along_2) + square(along_3) + 2 * along_2 * along_3 * std::abs(dot(e2, e3));
    found.worst_case = std::max(found.worst_case, tolerance * gain * std::sqrt(both));
    found.root_sum_square = std::max(found.root_sum_square, tolerance * gain * std::sqrt(squares));
  }
  return found;
}

MotorDuty duty_of(const Analysis& analysis, const Motor& motor, double Joints::*joint) {
  const auto link_torque = [&](const Instant& now) { return analysis.torque(now).*joint; };
  const auto speed = [&](const Instant& now) { return motor.ratio * now.joints.first.*joint; };
  const auto torque = [&](const Instant& now) {
    return motor.shaft_torque(link_torque(now), now.joints.first.*joint, now.joints.second.*joint);
  };
  const Cycle& cycle = analysis.cycle;
  return {cycle.spread(link_torque), cycle.spread(torque), cycle.spread(speed),
          cycle.spread([&](const Instant& now) { return torque(now) * speed(now); })};
}

/// J = ΔE / (δ ω²), where ΔE is the swing of the work done beyond that of a steady torque.
double flywheel_for(const Analysis& analysis) {
  Interval work;
  double done = 0;
  for (const CrankNode& node : analysis.cycle.branches()[0].nodes) {
    done += (analysis.torque(analysis.cycle.at(node.angle)).crank - analysis.crank_motor.link_torque.mean) *
            two_pi * node.share;
    work.take(done);
  }
  return work.width() / (analysis.options.speed_variation * square(analysis.crank_motor.speed.rms));
}

Warnings cautions_on(const Analysis& analysis) {
  Warnings warnings;
  for (const auto& [links, angle] :
       {std::pair("2 and 3", analysis.transmission_at_c), std::pair("3 and 4", analysis.transmission_at_d)}) {
    if (angle.range.least >= poor_angle) continue;
    warnings.push_back({code::poor_transmission,
                        fmt::format("links {} come within {:.1f}° of a straight line at crank angle {}: run "
                                    "'linkage design' with min_transmission_angle = 30 or more",
                                    links, degrees(angle.range.least), show_angle(degrees(angle.least_at)))});
  }
  if (const double margin = analysis.cycle.mechanism().full_turn_margin(); margin < -1e-5) {
    warnings.push_back(
        {code::dead_pose_off_path,
         fmt::format("the lengths miss the double-crank condition by {}, so links 2 and 3 can jam "
                     "if the servo leaves its cam: limit the servo's travel",
                     in_mm(-margin, 3))});
  }
  if (const double ratio = analysis.cycle.branches()[0].unevenness(); ratio > notable_unevenness) {
    warnings.push_back({code::uneven_tool_speed,
                        fmt::format("the tool's top speed is {} times its lowest: move the crank pivot, or "
                                    "smooth the path with a larger tolerance",
                                    significant(ratio, 2))});
  }
  return warnings;
}

}  // namespace

Analysis analyse(const Task& task, const Sizes& sizes, const AnalysisOptions& options) {
  Cycle traced(task, sizes);
  const Dynamics dynamics(traced.mechanism(), task.loads);
  Analysis found{task, options, std::move(traced), dynamics};
  const Cycle& cycle = found.cycle;
  found.servo_angle = cycle.spread([](const Instant& now) { return now.cam.value; });
  found.servo_speed = cycle.spread([](const Instant& now) { return now.joints.first.servo; });
  found.servo_acceleration = cycle.spread([](const Instant& now) { return now.joints.second.servo; });
  found.tool_speed = cycle.spread([&](const Instant& now) { return found.tool_speed_at(now); });
  found.transmission_at_c =
      cycle.spread([](const Instant& now) { return transmission_angle(now.pose.r2, now.pose.r3); });
  found.transmission_at_d =
      cycle.spread([](const Instant& now) { return transmission_angle(now.pose.r3, now.pose.r4); });
  const Xy farthest = task.outline.path.at(cycle.reach().stretched_at).value;
  const Xy nearest = task.outline.path.at(cycle.reach().folded_at).value;
  found.stretched = {farthest, angle_of(farthest - sizes.crank_pivot)};
  found.folded = {nearest, angle_of(sizes.crank_pivot - nearest)};
  found.workspace = workspace_of(cycle.mechanism());
  found.envelope = envelope_of(cycle);
  found.sensitivity = sensitivity_of(cycle, options.length_tolerance);
  found.crank_motor = duty_of(found, task.loads.crank_motor, &Joints::crank);
  found.servo_motor = duty_of(found, task.loads.servo_motor, &Joints::servo);
  found.flywheel = flywheel_for(found);
  found.cam = cam_table(cycle, options.cam_steps);
  found.warnings = task.outline.warnings;
  append(found.warnings, cautions_on(found));
  return found;
}

}  // namespace heavyspot::linkage
