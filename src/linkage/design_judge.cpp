#include "linkage/design_judge.h"

#include <tuple>

#include "core/statistics.h"
#include "core/units.h"
#include "core/vector_code.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t paper_points = 20;

/// The servo's motion over some nodes, by the crank angle.
struct ServoSurvey {
  double mean_square = 0;  ///< Of the acceleration
  double peak = 0;
  /// How far the mean acceleration between two nodes, known from their speeds, is from what the two show. A
  /// spike that falls between them cannot hide from this.
  double hidden = 0;
  Interval area_at_c;  ///< r2 × r3
};

// By value, as std::min and std::max take references, which do not vectorise.
double smaller(double a, double b) { return a < b ? a : b; }
double larger(double a, double b) { return a > b ? a : b; }

/// Apart from its loop, as structures in a loop's body keep the compiler from vectorising it.
[[gnu::always_inline]] inline void sample_servo(const Mechanism& links, const NodeColumns& nodes,
                                                std::size_t i, double* first, double* second, double* area) {
  const Jet<Xy> tool{{nodes.x[i], nodes.y[i]}, {nodes.dx[i], nodes.dy[i]}, {nodes.ddx[i], nodes.ddy[i]}};
  const Dyad::Motion servo = links.sizes.servo_dyad().follow(links.e, tool);
  const Pose pose = links.pose_with({nodes.arm_x[i], nodes.arm_y[i]}, tool.value, servo.arm);
  first[i] = servo.first;
  second[i] = servo.second;
  area[i] = cross(pose.r2, pose.r3);
}

HEAVYSPOT_VECTOR_CLONES ServoSurvey survey_servo(const Mechanism links, const NodeColumns& nodes) {
  const std::size_t count = nodes.count;
  NodeColumns::Column first;
  NodeColumns::Column second;
  NodeColumns::Column area;
#pragma omp simd
  for (std::size_t i = 0; i < count; ++i)
    sample_servo(links, nodes, i, first.data(), second.data(), area.data());
  first[count] = first[0];
  second[count] = second[0];
  double mean_square = 0;
  double peak = 0;
  double hidden = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
#pragma omp simd reduction(+ : mean_square) reduction(max : peak, hidden, most) reduction(min : least)
  for (std::size_t i = 0; i < count; ++i) {
    mean_square += nodes.share[i] * square(second[i]);
    peak = larger(peak, std::abs(second[i]));
    hidden = larger(hidden,
                    std::abs((first[i + 1] - first[i]) * nodes.per_gap[i] - (second[i] + second[i + 1]) / 2));
    least = smaller(least, area[i]);
    most = larger(most, area[i]);
  }
  return {mean_square, peak, hidden, {least, most}};
}

HEAVYSPOT_VECTOR_CLONES Interval squared_distances(Xy pivot, const NodeColumns& nodes) {
  double least = HUGE_VAL;
  double most = 0;
#pragma omp simd reduction(min : least) reduction(max : most)
  for (std::size_t i = 0; i < nodes.count; ++i) {
    const double squared = square(nodes.x[i] - pivot.x) + square(nodes.y[i] - pivot.y);
    least = smaller(least, squared);
    most = larger(most, squared);
  }
  return {least, most};
}

/// A design that fails an earlier check ranks below any that passes it, and nearer misses rank higher.
DesignJudge::Ruling failed(DesignJudge::Obstacle obstacle, double by) {
  return {obstacle, {static_cast<double>(obstacle) + by / (1 + by)}};
}

}  // namespace

NodeColumns::NodeColumns(const std::vector<CrankNode>& nodes) : count(nodes.size()) {
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [place, velocity, acceleration] = nodes[i].tool;
    std::tie(x[i], y[i], dx[i], dy[i]) = std::tie(place.x, place.y, velocity.x, velocity.y);
    std::tie(ddx[i], ddy[i], arm_x[i], arm_y[i]) =
        std::tie(acceleration.x, acceleration.y, nodes[i].arm.x, nodes[i].arm.y);
    share[i] = nodes[i].share;
    per_gap[i] = 1 / ((i + 1 < count ? nodes[i + 1].angle : nodes[0].angle + two_pi) - nodes[i].angle);
  }
}

DesignJudge::DesignJudge(const Task& task, const DesignOptions& options, std::optional<Xy> fixed_pivot)
    : task_(task), options_(options), dense_points_(task.outline.points.empty() ? 360 : NodeColumns::most) {
  if (!fixed_pivot) return;
  const CrankReach reach(task.outline.path, *fixed_pivot);
  fixed_course_.emplace(reach, require_trace(task.outline.path, reach, task.branch, dense_points_)[0],
                        options.mode);
}

double DesignJudge::margin_for(double l2) const {
  return options_.margin.value_or(options_.mode == SearchMode::paper ? 0 : 0.04 * l2);
}

double DesignJudge::least_transmission() const {
  return std::max(radians(1), options_.least_transmission.value_or(options_.double_crank ? 0 : radians(30)));
}

std::size_t DesignJudge::points() const {
  return options_.mode == SearchMode::paper ? paper_points : dense_points_;
}

DesignJudge::Course::Course(const CrankReach& crank, CrankTrace trace, SearchMode mode)
    : reach(crank), branch(trace.branch), dense(trace.nodes) {
  if (mode == SearchMode::dense) {
    nodes = std::move(trace.nodes);
    return;
  }
  for (std::size_t i = 0; i < paper_points; ++i) {
    const double angle = two_pi * i / paper_points;
    nodes.push_back({angle, 1.0 / paper_points, reach.l1 * towards(angle), trace.tool_at(angle)});
  }
  sparse = std::make_unique<NodeColumns>(nodes);
}

DesignJudge::Ruling DesignJudge::rule_on(const Sizes& sizes) const {
  const ClosedPath& path = task_.outline.path;
  const CrankReach reach = fixed_course_ ? fixed_course_->reach : CrankReach(path, sizes.crank_pivot);
  const Mechanism links(sizes, reach.l1, reach.l2);
  if (const double lack = margin_for(reach.l2) - links.full_turn_margin(); options_.double_crank && lack > 0)
    return failed(Obstacle::double_crank, lack / reach.l2);
  if (fixed_course_) return rule_along(links, *fixed_course_);
  if (path.encloses(reach.pivot)) return failed(Obstacle::crank_trace, 1);
  CrankTrace trace = std::move(trace_branches(path, reach, task_.branch, dense_points_)[0]);
  if (!trace.is_traceable()) return failed(Obstacle::crank_trace, trace.backward_share);
  return rule_along(links, {reach, std::move(trace), options_.mode});
}

DesignJudge::Ruling DesignJudge::rule_along(const Mechanism& links, const Course& course) const {
  const Sizes& sizes = links.sizes;
  const Interval reach = squared_distances(links.e, course.dense);
  const double lack = margin_for(links.l2) + std::max(std::sqrt(reach.most) - sizes.l3 - sizes.l4,
                                                      std::abs(sizes.l3 - sizes.l4) - std::sqrt(reach.least));
  if (lack >= 0) return failed(Obstacle::servo_reach, lack / links.l2);

  const ServoSurvey survey = survey_servo(links, course.sparse ? *course.sparse : course.dense);
  const Dyad dyad = sizes.servo_dyad();
  const double sine_at_d = std::sqrt(std::max(0.0, std::min(dyad.room(reach.least), dyad.room(reach.most)))) /
                           (sizes.l3 * sizes.l4);
  const double sine_at_c = std::max(survey.area_at_c.least, -survey.area_at_c.most) / (links.l2 * sizes.l3);
  // The hundredth of a degree covers the dip between two nodes.
  const double sine_lack = std::sin(least_transmission() + radians(0.01)) - std::min(sine_at_c, sine_at_d);
  if (sine_lack > 0) return failed(Obstacle::transmission, sine_lack);
  if (!course.sparse && survey.hidden > 0.1 * survey.peak + 1e-6)
    return failed(Obstacle::resolution, survey.hidden);

  const double speed = task_.crank_speed;
  switch (options_.aim) {
    case Aim::rms_acceleration: return {Obstacle::none, {0, square(speed) * std::sqrt(survey.mean_square)}};
    case Aim::peak_acceleration: return {Obstacle::none, {0, square(speed) * survey.peak}};
    default:
      return {Obstacle::none,
              {0, load_cost(links, course.nodes, course.branch == Branch::ccw ? speed : -speed)}};
  }
}

double DesignJudge::load_cost(const Mechanism& links, const std::vector<CrankNode>& nodes,
                              double speed) const {
  const Dynamics dynamics(links, task_.loads);
  const Motor& motor = task_.loads.servo_motor;
  double mean_square = 0;
  double peak_power = 0;
  for (const CrankNode& node : nodes) {
    const Dyad::Motion servo = links.sizes.servo_dyad().follow(links.e, node.tool);
    const double rate = speed * servo.first;
    const double acceleration = speed * speed * servo.second;
    const Joints at_links =
        dynamics.terms(links.pose_with(node.arm, node.tool.value, servo.arm), {speed, rate})
            .torque({0, acceleration});
    const double torque = motor.shaft_torque(at_links.servo, rate, acceleration);
    mean_square += node.share * square(torque);
    peak_power = std::max(peak_power, std::abs(torque * rate * motor.ratio));
  }
  return options_.aim == Aim::rms_torque ? std::sqrt(mean_square) : peak_power;
}

}  // namespace heavyspot::linkage
