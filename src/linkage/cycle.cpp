#include "linkage/cycle.h"

#include <numbers>

#include "core/conventions.h"
#include "linkage/words.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t cycle_nodes = 2880;
/// Nearer than this to a dead pose, a spike of acceleration could fall between the nodes.
constexpr double dead_angle = radians(0.5);

/// Where `merit` is greatest between two angles, by golden section.
double summit(const std::function<double(double)>& merit, double from, double to) {
  for (int step = 0; step < 24; ++step) {
    const double inset = (to - from) / std::numbers::phi;
    if (merit(to - inset) > merit(from + inset)) {
      to = from + inset;
    } else {
      from = to - inset;
    }
  }
  return (from + to) / 2;
}

}  // namespace

Cycle::Cycle(const Task& task, const Sizes& sizes)
    : reach_(task.outline.path, sizes.crank_pivot),
      branches_(require_trace(task.outline.path, reach_, task.branch, cycle_nodes)),
      mechanism_(sizes, reach_.l1, reach_.l2),
      speed_(branches_[0].branch == Branch::ccw ? task.crank_speed : -task.crank_speed) {
  require_servo_reach(task.outline.path);
  nodes_.reserve(cycle_nodes);
  for (const CrankNode& node : branches_[0].nodes)
    nodes_.push_back(instant(node.angle, node.arm, node.tool, nodes_.empty() ? 0 : nodes_.back().cam.value));

  require_no_dead_pose();
}

void Cycle::require_servo_reach(const ClosedPath& path) const {
  const Sizes& sizes = mechanism_.sizes;
  const Xy farthest = path.at(path.extreme(mechanism_.e, 1)).value;
  const Xy nearest = path.at(path.extreme(mechanism_.e, -1)).value;
  const Interval needed{length_of(nearest - mechanism_.e), length_of(farthest - mechanism_.e)};
  const double short_by = needed.most - sizes.l3 - sizes.l4;
  const double long_by = std::abs(sizes.l3 - sizes.l4) - needed.least;
  if (short_by < 0 && long_by < 0) return;
  const std::string problem =
      short_by >= 0
          ? fmt::format("links 3 and 4 fall {} short of the path at {}", in_mm(short_by, 3), in_mm(farthest))
          : fmt::format("links 3 and 4 cannot fold to the path at {}, by {}", in_mm(nearest),
                        in_mm(long_by, 3));
  throw CannotAnswer(
      code::path_unreachable,
      fmt::format("{}. From the servo pivot at {}, l3 + l4 must be over {}, and l3 and l4 must "
                  "differ by under {}: change them or l5, or run 'linkage design' on ranges",
                  problem, in_mm(mechanism_.e), in_mm(needed.most), in_mm(needed.least)));
}

void Cycle::require_no_dead_pose() {
  mechanism_.assembly = cross(nodes_[0].pose.r2, nodes_[0].pose.r3) > 0 ? 1 : -1;
  const auto require_angle = [&](const char* links, const char* remedy, Xy Pose::*link) {
    const Spread angle =
        spread([&](const Instant& now) { return transmission_angle(now.pose.r3, now.pose.*link); });
    if (angle.range.least >= dead_angle) return;
    throw CannotAnswer(
        code::path_unreachable,
        fmt::format("links {} fall in line with the tool at {} and the crank at {}, a dead pose: "
                    "{}, or run 'linkage design' on ranges",
                    links, in_mm(at(angle.least_at).tool.value), show_angle(degrees(angle.least_at)),
                    remedy));
  };
  require_angle("3 and 4", "change l3, l4 or l5", &Pose::r4);
  require_angle("2 and 3", "try the other elbow, change l3 or l5", &Pose::r2);
}

double Cycle::period() const { return two_pi / std::abs(speed_); }

Instant Cycle::instant(double crank_angle, Xy crank_arm, const Jet<Xy>& tool, double servo_near) const {
  const Dyad::Motion servo = mechanism_.sizes.servo_dyad().follow(mechanism_.e, tool);
  double angle = angle_of(servo.arm);
  angle += two_pi * std::round((servo_near - angle) / two_pi);
  return {tool,
          {angle, servo.first, servo.second},
          {{crank_angle, angle}, {speed_, speed_ * servo.first}, {0, speed_ * speed_ * servo.second}},
          mechanism_.pose_with(crank_arm, tool.value, servo.arm)};
}

Instant Cycle::at(double crank_angle) const {
  const CrankTrace& trace = branches_[0];
  const Instant& near = nodes_[trace.node_before(crank_angle)];
  return instant(crank_angle, reach_.l1 * towards(crank_angle), trace.tool_at(crank_angle), near.cam.value);
}

Spread Cycle::spread(const std::function<double(const Instant&)>& quantity) const {
  const std::vector<CrankNode>& nodes = branches_[0].nodes;
  Spread spread;
  std::vector<double> values;
  values.reserve(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double value = values.emplace_back(quantity(nodes_[i]));
    spread.range.take(value);
    spread.mean += nodes[i].share * value;
    spread.rms += nodes[i].share * value * value;
  }
  spread.rms = std::sqrt(spread.rms);
  const auto refine = [&](std::vector<double>::const_iterator extreme, int sense) {
    const CrankNode& node = nodes[extreme - values.cbegin()];
    const double angle = summit([&](double each) { return sense * quantity(at(each)); },
                                node.angle - two_pi * node.share, node.angle + two_pi * node.share);
    spread.range.take(quantity(at(angle)));
    return angle;
  };
  spread.least_at = refine(std::ranges::min_element(values), -1);
  refine(std::ranges::max_element(values), 1);
  return spread;
}

}  // namespace heavyspot::linkage
