#include "linkage/crank.h"

#include <tuple>

#include "core/conventions.h"
#include "linkage/words.h"

namespace heavyspot::linkage {
namespace {

double in_turn_from(double start, double angle) {
  return angle - two_pi * std::floor((angle - start) / two_pi);
}

struct PathSample {
  Jet<Xy> tool;
  double step = 0;
  int side = 1;  ///< Of the elbow of a counter-clockwise crank. It changes at each singular pose.
};

/// The middles of cells that end on the singular poses, where the crank's derivatives are 0/0.
std::vector<PathSample> samples_between_poses(const ClosedPath& path, const CrankReach& reach,
                                              std::size_t count) {
  const double inward = reach.folded_at - reach.stretched_at;
  const auto inward_cells = std::clamp<std::size_t>(std::lround(count * inward / two_pi), 1, count - 1);
  std::vector<PathSample> samples;
  samples.reserve(count);
  const auto add = [&](double from, double span, std::size_t cells, int side) {
    const double step = span / cells;
    for (std::size_t i = 0; i < cells; ++i) samples.push_back({path.at(from + (i + 0.5) * step), step, side});
  };
  add(reach.stretched_at, inward, inward_cells, 1);
  add(reach.folded_at, two_pi - inward, count - inward_cells, -1);
  return samples;
}

/// Leaves the nodes in the path's order, and without angles.
CrankTrace follow_branch(const std::vector<PathSample>& samples, const CrankReach& reach, Branch branch) {
  const int turning = branch == Branch::ccw ? 1 : -1;
  CrankTrace trace{.branch = branch};
  trace.nodes.reserve(samples.size());
  double slowest = 0;
  Interval pace_squared;
  for (const auto& [tool, step, side] : samples) {
    const auto crank = Dyad{reach.l1, reach.l2, side * turning}.follow(reach.pivot, tool);
    const double rate = turning * crank.first;
    if (!(rate > 0)) {
      trace.backward_share += step / two_pi;
      if (rate <= slowest) std::tie(slowest, trace.turns_back_at) = std::tuple(rate, tool.value);
      continue;
    }
    const double per_angle = 1 / crank.first;
    const Xy first = per_angle * tool.first;
    trace.nodes.push_back(
        {0,
         rate * step / two_pi,
         crank.arm,
         {tool.value, first, per_angle * per_angle * (tool.second - crank.second * first)}});
    pace_squared.take(dot(first, first));
  }
  trace.pace = {std::sqrt(pace_squared.least), std::sqrt(std::max(pace_squared.most, 0.0))};
  return trace;
}

/// A step back between two nodes, too brief for either to show, spoils the trace as well.
void order_by_angle(CrankTrace& trace) {
  if (!trace.is_traceable()) return;
  if (trace.branch == Branch::cw) std::ranges::reverse(trace.nodes);
  const CrankNode* last = &trace.nodes.back();
  double turns = 0;
  for (CrankNode& node : trace.nodes) {
    if (cross(last->arm, node.arm) <= 0) {
      trace.backward_share += 1.0 / trace.nodes.size();
      trace.turns_back_at = node.tool.value;
    }
    if (&node != trace.nodes.data() && !std::signbit(last->arm.y) && std::signbit(node.arm.y)) ++turns;
    node.angle = angle_of(node.arm) + two_pi * turns;
    last = &node;
  }
}

/// Of pivots on rings about the path, the nearest to `present` that drives the tool evenly enough.
std::optional<Xy> better_pivot(const ClosedPath& path, Xy present) {
  const Bounds box = path.bounds();
  std::optional<Xy> best;
  double least_cost = HUGE_VAL;
  for (const double sizes_away : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 6.0}) {
    for (int bearing = 0; bearing < 360; bearing += 10) {
      const Xy exact = box.middle() + sizes_away * box.size() * towards(radians(bearing));
      const Xy pivot{std::round(exact.x * 1e4) / 1e4, std::round(exact.y * 1e4) / 1e4};
      const CrankTrace trace = trace_branches(path, CrankReach(path, pivot), std::nullopt, 720)[0];
      const double cost = length_of(pivot - present) / box.size() + trace.unevenness();
      if (trace.is_traceable() && cost < least_cost) std::tie(best, least_cost) = std::tuple(pivot, cost);
    }
  }
  return best;
}

[[noreturn]] void refuse_pivot(const ClosedPath& path, Xy pivot, const std::string& problem) {
  const auto better = better_pivot(path, pivot);
  throw CannotAnswer(
      code::path_unreachable,
      problem + (better
                     ? fmt::format(". A crank pivot at {} can trace it: set x and y under [frame], or give "
                                   "them ranges and run 'linkage design'",
                                   in_mm(*better))
                     : ". No pivot tried round the path can trace it: see that the points go round once, "
                       "make the path rounder, or smooth it with a larger tolerance"));
}

}  // namespace

CrankReach::CrankReach(const ClosedPath& path, Xy crank_pivot)
    : pivot(crank_pivot), stretched_at(path.extreme(pivot, 1)), folded_at(path.extreme(pivot, -1)) {
  folded_at = in_turn_from(stretched_at, folded_at);
  const double farthest = length_of(path.at(stretched_at).value - pivot);
  const double nearest = length_of(path.at(folded_at).value - pivot);
  l1 = (farthest - nearest) / 2;
  l2 = (farthest + nearest) / 2;
}

std::size_t CrankTrace::node_before(double angle) const {
  const auto after =
      std::ranges::upper_bound(nodes, in_turn_from(nodes.front().angle, angle), {}, &CrankNode::angle);
  return std::max<std::ptrdiff_t>(after - nodes.begin(), 1) - 1;
}

Jet<Xy> CrankTrace::tool_at(double angle) const {
  const std::size_t i = node_before(angle);
  angle = in_turn_from(nodes.front().angle, angle);
  const bool wraps = i + 1 == nodes.size();
  const CrankNode& next = nodes[wraps ? 0 : i + 1];
  const double span = next.angle - nodes[i].angle + (wraps ? two_pi : 0);
  return between(nodes[i].tool, next.tool, span, (angle - nodes[i].angle) / span);
}

std::array<CrankTrace, 2> trace_branches(const ClosedPath& path, const CrankReach& reach,
                                         std::optional<Branch> wanted, std::size_t nodes) {
  const std::vector<PathSample> samples = samples_between_poses(path, reach, nodes);
  std::array both{follow_branch(samples, reach, Branch::ccw), follow_branch(samples, reach, Branch::cw)};
  const auto rank = [](const CrankTrace& trace) {
    return std::pair(trace.backward_share, trace.unevenness());
  };
  if (wanted ? wanted == Branch::cw : rank(both[1]) < rank(both[0])) std::swap(both[0], both[1]);
  order_by_angle(both[0]);
  return both;
}

std::array<CrankTrace, 2> require_trace(const ClosedPath& path, const CrankReach& reach,
                                        std::optional<Branch> wanted, std::size_t nodes) {
  if (path.encloses(reach.pivot) || reach.l2 - reach.l1 < 1e-3 * reach.l2) {
    refuse_pivot(path, reach.pivot,
                 fmt::format("the crank pivot at {} must lie outside the path", in_mm(reach.pivot)));
  }
  auto both = trace_branches(path, reach, wanted, nodes);
  if (both[0].is_traceable()) return both;
  const std::string problem =
      fmt::format("the crank would have to turn backwards near {}, for {} % of the path",
                  in_mm(both[0].turns_back_at), significant(100 * both[0].backward_share, 2));
  if (!wanted || !both[1].is_traceable()) refuse_pivot(path, reach.pivot, problem);
  throw CannotAnswer(code::path_unreachable, fmt::format("{}: set branch = \"{}\", which can trace it",
                                                         problem, name_of(both[1].branch, branch_names)));
}

}  // namespace heavyspot::linkage
