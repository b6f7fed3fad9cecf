#include "rotor/campbell.h"

#include <algorithm>
#include <optional>

namespace heavyspot {
namespace {

/// The modal assurance criterion, lowered as the eigenvalues differ: 1 for a mode with itself.
double likeness(const Mode& a, const Mode& b) {
  const auto flat = [](const Mode& mode) {
    return ComplexVector::Map(mode.shape.front().data(), 2 * std::ssize(mode.shape));
  };
  const double assurance = std::norm(flat(a).dot(flat(b))) / (flat(a).squaredNorm() * flat(b).squaredNorm());
  return assurance / (1 + std::abs(a.eigenvalue - b.eigenvalue) / std::abs(a.eigenvalue));
}

using Owners = std::vector<std::optional<std::size_t>>;

/// For each mode, the open branch most like it, if any is. The best pairs are made first.
Owners match_branches(const std::vector<Branch>& branches, const std::vector<std::size_t>& open,
                      const ModeSet& set) {
  constexpr double least_likeness = 0.25;
  Matrix scores(open.size(), set.modes.size());
  for (Index j = 0; j < scores.cols(); ++j) {
    for (Index i = 0; i < scores.rows(); ++i)
      scores(i, j) = likeness(branches[open[i]].back().mode, set.modes[j]);
  }
  Owners owners(set.modes.size());
  for (Index i = 0, j = 0; scores.size() > 0 && scores.maxCoeff(&i, &j) > least_likeness;) {
    owners[j] = open[i];
    scores.row(i).setZero();
    scores.col(j).setZero();
  }
  return owners;
}

int count_matched(const Owners& owners) {
  return static_cast<int>(std::ssize(owners) - std::ranges::count(owners, std::optional<std::size_t>()));
}

/// A mode with no owner starts a branch. Returns the branches that stay open.
std::vector<std::size_t> extend_branches(std::vector<Branch>& branches, const Owners& owners,
                                         const ModeSet& set) {
  std::vector<std::size_t> open;
  for (std::size_t j = 0; j < owners.size(); ++j) {
    open.push_back(owners[j].value_or(branches.size()));
    if (!owners[j]) branches.emplace_back();
    branches[open.back()].push_back({set.speed, set.modes[j]});
  }
  return open;
}

double excess_frequency(const ModeAtSpeed& point, double order) {
  return point.mode.frequency() - order * point.speed;
}

/// By false position, between two points on either side of the line.
ModeAtSpeed refine_crossing(ModeFinder& finder, int count, ModeAtSpeed low, ModeAtSpeed high, double order) {
  for (int round = 0;; ++round) {
    const double share =
        excess_frequency(low, order) / (excess_frequency(low, order) - excess_frequency(high, order));
    const ModeSet set = finder.at(std::lerp(low.speed, high.speed, share), count);
    if (set.modes.empty()) return low;
    const Mode& guide = (share < 0.5 ? low : high).mode;
    ModeAtSpeed found{
        set.speed, std::ranges::max(set.modes, {}, [&](const Mode& mode) { return likeness(guide, mode); })};
    const double excess = excess_frequency(found, order);
    if (std::abs(excess) < 1e-6 * found.speed || round == 12) return found;
    (excess * excess_frequency(low, order) > 0 ? low : high) = found;
  }
}

}  // namespace

Campbell campbell_diagram(const RotorModel& model, const std::vector<double>& speeds, int count,
                          const Progress& progress) {
  Campbell diagram{speeds, count};
  ModeFinder finder(model);
  std::vector<std::size_t> open;
  for (std::size_t k = 0; k < speeds.size(); ++k) {
    progress("Campbell diagram", static_cast<double>(k) / speeds.size());
    ModeSet set = finder.at(speeds[k], diagram.most_modes);
    Owners owners = match_branches(diagram.branches, open, set);
    // A mode that comes down from above pushes a branch out of the lowest, so room is made for both.
    const int lost = static_cast<int>(open.size()) - count_matched(owners);
    if (lost > 0 && diagram.most_modes < 2 * count) {
      const ModeSet more = finder.at(speeds[k], diagram.most_modes + lost);
      const Owners more_owners = match_branches(diagram.branches, open, more);
      if (count_matched(more_owners) > count_matched(owners)) {
        diagram.most_modes += lost;
        set = more;
        owners = more_owners;
      }
    }
    open = extend_branches(diagram.branches, owners, set);
    if (diagram.warnings.empty()) diagram.warnings = check_stability(set);
  }
  return diagram;
}

std::vector<CriticalSpeed> critical_speeds(const RotorModel& model, const Campbell& diagram, double order) {
  ModeFinder finder(model);
  std::vector<CriticalSpeed> found;
  for (std::size_t i = 0; i < diagram.branches.size(); ++i) {
    const Branch& branch = diagram.branches[i];
    for (std::size_t k = 1; k < branch.size(); ++k) {
      if ((excess_frequency(branch[k - 1], order) > 0) == (excess_frequency(branch[k], order) > 0)) continue;
      found.push_back({refine_crossing(finder, diagram.most_modes, branch[k - 1], branch[k], order), i});
    }
  }
  std::ranges::sort(found, {}, &CriticalSpeed::speed);
  return found;
}

}  // namespace heavyspot
