#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "linkage/path.h"

namespace heavyspot {

namespace code {
inline constexpr Code path_unreachable{"path-unreachable"};
}

namespace linkage {

/// The two ways in which a crank can take the tool round a path in its own direction. They meet at the two
/// singular poses.
enum class Branch { ccw, cw };
inline const std::vector<std::string> branch_names{"ccw", "cw"};

/// To make full turns, the crank and coupler must be stretched at the path's farthest point and folded at its
/// nearest. That fixes both lengths.
struct CrankReach {
  CrankReach(const ClosedPath& path, Xy crank_pivot);

  Xy pivot;
  double stretched_at = 0;  ///< Parameters of the path, the second within a turn after the first
  double folded_at = 0;
  double l1 = 0;
  double l2 = 0;
};

struct CrankNode {
  double angle = 0;
  double share = 0;  ///< Of the time that a turn takes
  Xy arm;
  Jet<Xy> tool;  ///< Derivatives by the crank angle
};

/// The tool's motion on one branch.
struct CrankTrace {
  Branch branch = Branch::ccw;
  std::vector<CrankNode> nodes;  ///< By rising angle, over one turn. None lies on a singular pose.
  double backward_share = 0;     ///< Of the path, along which the crank would have to turn back
  Xy turns_back_at;
  Interval pace;  ///< The tool's speed over the crank's

  [[nodiscard]] bool is_traceable() const { return backward_share == 0; }
  [[nodiscard]] double unevenness() const { return pace.most / pace.least; }
  /// The last node at or before an angle, in whichever turn.
  [[nodiscard]] std::size_t node_before(double angle) const;

  [[nodiscard]] Jet<Xy> tool_at(double angle) const;
};

/// Both branches, the chosen one first: `wanted`, or else the one with the more even tool speed.
[[nodiscard]] std::array<CrankTrace, 2> trace_branches(const ClosedPath& path, const CrankReach& reach,
                                                       std::optional<Branch> wanted, std::size_t nodes);

/// As `trace_branches`, but throws CannotAnswer, with where and what to change, unless the first is
/// traceable.
[[nodiscard]] std::array<CrankTrace, 2> require_trace(const ClosedPath& path, const CrankReach& reach,
                                                      std::optional<Branch> wanted, std::size_t nodes);

}  // namespace linkage
}  // namespace heavyspot
