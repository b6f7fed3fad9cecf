#include "chart/domain.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace heavyspot::chart {
namespace {

/// An outer curve is given a neighbour by mirroring its inner one.
Hat hat_among(const std::set<double>& values, double at) {
  const auto here = values.find(at);
  const bool is_first = here == values.begin();
  const bool is_last = std::next(here) == values.end();
  if (is_first && is_last) return {at - std::max(1.0, std::abs(at)), at, at + std::max(1.0, std::abs(at))};
  return {is_first ? 2 * at - *std::next(here) : *std::prev(here), at,
          is_last ? 2 * at - *std::prev(here) : *std::next(here)};
}

/// With several parameters, the one with the fewest values numbers the sheets of the chart, and a curve's
/// neighbours in the next are those on its own sheet. So the sheets need not carry the same curves.
Band band_of_curves(const Matrix& inputs, const Family& family) {
  Band band{family.along, family.across};
  std::ranges::stable_sort(band.across, {}, [&](Index k) { return distinct_values(inputs.col(k)).size(); });
  std::map<std::vector<double>, std::set<double>> on_sheet;
  for (const auto& rows : family.curves) {
    std::vector<double> sheet;
    for (const Index k : band.across) {
      on_sheet[sheet].insert(inputs(rows[0], k));
      sheet.push_back(inputs(rows[0], k));
    }
  }
  for (const auto& rows : family.curves) {
    CurveEnds ends{inputs(rows.front(), band.along), inputs(rows.back(), band.along)};
    std::vector<double> sheet;
    for (const Index k : band.across) {
      ends.hats.push_back(hat_among(on_sheet[sheet], inputs(rows[0], k)));
      sheet.push_back(inputs(rows[0], k));
    }
    band.curves.push_back(std::move(ends));
  }
  return band;
}

/// The corners of the upper hull of y against x, by Andrew's monotone chain.
std::map<double, double> upper_hull(const Vector& x, const Vector& y) {
  std::map<double, double> highest;
  for (Index i = 0; i < x.size(); ++i) {
    double& top = highest.try_emplace(x(i), y(i)).first->second;
    top = std::max(top, y(i));
  }
  std::vector<std::pair<double, double>> hull;
  for (const auto& [at, top] : highest) {
    while (hull.size() > 1) {
      const auto [x0, y0] = hull[hull.size() - 2];
      if ((hull.back().second - y0) * (at - x0) > (top - y0) * (hull.back().first - x0)) break;
      hull.pop_back();
    }
    hull.emplace_back(at, top);
  }
  return {hull.begin(), hull.end()};
}

double height_of(const std::map<double, double>& hull, double at) {
  const auto right = hull.lower_bound(at);
  if (right->first == at) return right->second;
  const auto left = std::prev(right);
  return std::lerp(left->second, right->second, (at - left->first) / (right->first - left->first));
}

Band band_of_hull(const Matrix& inputs, Index along, Index across) {
  const auto upper = upper_hull(inputs.col(across), inputs.col(along));
  const auto lower = upper_hull(inputs.col(across), -inputs.col(along));
  std::set<double> corners;
  for (const auto* hull : {&upper, &lower}) {
    for (const auto& corner : *hull) corners.insert(corner.first);
  }
  Band band{along, {across}};
  for (const double at : corners)
    band.curves.push_back({-height_of(lower, at), height_of(upper, at), {hat_among(corners, at)}});
  return band;
}

}  // namespace

Eigen::Array<bool, Eigen::Dynamic, 1> Domain::holds(const Matrix& places) const {
  using Column = Eigen::ArrayXd;
  Eigen::Array<bool, Eigen::Dynamic, 1> inside = places.array().isFinite().rowwise().all();
  for (const Band& band : bands) {
    Column total = Column::Zero(places.rows());
    Column start = total;
    Column end = total;
    Column share = total;
    for (const CurveEnds& curve : band.curves) {
      share.setOnes();
      for (std::size_t k = 0; k < band.across.size(); ++k) {
        const auto [below, at, above] = curve.hats[k];
        const auto value = places.col(band.across[k]).array();
        share *= ((value - below) * (1 / (at - below))).min((above - value) * (1 / (above - at))).max(0);
      }
      total += share;
      start += share * curve.start;
      end += share * curve.end;
    }
    const auto x = places.col(band.along).array();
    inside = inside && total >= 1 - edge_slack && x + edge_slack * x.abs() >= start &&
             x - edge_slack * x.abs() <= end;
  }
  return inside;
}

Domain domain_of(const Matrix& inputs, const Family& family) {
  if (!family.is_scattered) return {{band_of_curves(inputs, family)}};
  Domain domain;
  for (Index along = 0; along < inputs.cols(); ++along) {
    for (Index across = along + 1; across < inputs.cols(); ++across)
      domain.bands.push_back(band_of_hull(inputs, along, across));
  }
  return domain;
}

}  // namespace heavyspot::chart
