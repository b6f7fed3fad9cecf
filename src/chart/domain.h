#pragma once

#include <vector>

#include "chart/points.h"

namespace heavyspot::chart {

/// A curve's parameter between its neighbours'. The curve's share in the blend falls from 1 to 0 at theirs.
struct Hat {
  double below = 0;
  double at = 0;
  double above = 0;
};

struct CurveEnds {
  double start = 0;
  double end = 0;
  std::vector<Hat> hats;  ///< One for each input across the band
};

/// The range of one input, blended linearly between curves. Beyond the outer curves the shares come to less
/// than 1, and there is no range.
struct Band {
  Index along = 0;
  std::vector<Index> across;
  std::vector<CurveEnds> curves;
};

/// The share of a number, and of a blend, that is put down to rounding.
inline constexpr double edge_slack = 1e-9;

/// Where a chart has values: inside every band.
struct Domain {
  std::vector<Band> bands;

  [[nodiscard]] Eigen::Array<bool, Eigen::Dynamic, 1> holds(const Matrix& places) const;
};

/// Between the curves' ends. For scattered points, within their convex hull as seen along each pair of
/// inputs.
[[nodiscard]] Domain domain_of(const Matrix& inputs, const Family& family);

}  // namespace heavyspot::chart
