#include "balance/place/place.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot {
namespace {

using Ways = std::vector<Placement>;

constexpr double notable_miss = 0.05;
constexpr double opposed_times = 3;
/// Beyond this many stock planes, each is paired only with this many of the next.
constexpr std::size_t most_partners = 4;

/// Changes the ways of two planes at a time for as long as that helps, which for two planes tries them all.
class JointChoice {
 public:
  JointChoice(const Problem& problem, const Sensitivity& machine, std::vector<Ways>& ways)
      : problem_(problem), machine_(machine), ways_(ways), residuals_(machine.as_found) {
    for (Index p = 0; p < std::ssize(ways); ++p) {
      residuals_ += ways[p].front().weight * machine.influence.col(p);
      if (ways[p].size() > 1) open_.push_back(p);
    }
  }

  /// Moves each plane's chosen way to the front.
  void choose() {
    for (bool improved = true; improved;) {
      improved = open_.size() == 1 && improve(open_[0], open_[0]);
      for (std::size_t i = 0; i < open_.size(); ++i) {
        for (std::size_t j = i + 1; j < std::min(open_.size(), i + 1 + most_partners); ++j)
          improved |= improve(open_[i], open_[j]);
      }
    }
  }

 private:
  /// Limits come first. A plane on its own has nothing to offset, so within them it keeps its closest way.
  [[nodiscard]] std::pair<double, double> rank(const ComplexVector& residuals) const {
    return {std::max(1.0, problem_.share_of_limits(residuals)),
            open_.size() > 1 ? problem_.size_of(residuals) : 0};
  }

  [[nodiscard]] auto change(Index plane, std::size_t way) const {
    return (ways_[plane][way].weight - ways_[plane].front().weight) * machine_.influence.col(plane);
  }

  bool improve(Index first, Index second) {
    auto best = rank(residuals_);
    std::pair<std::size_t, std::size_t> chosen;
    ComplexVector trial;
    for (std::size_t a = 0; a < ways_[first].size(); ++a) {
      for (std::size_t b = 0; b < (first == second ? 1 : ways_[second].size()); ++b) {
        trial = residuals_ + change(first, a) + change(second, b);
        const auto found = rank(trial);
        if (found.first > best.first ||
            (found.first > best.first - 1e-9 && found.second >= best.second * (1 - 1e-9)))
          continue;
        best = found;
        chosen = {a, b};
      }
    }
    residuals_ += change(first, chosen.first) + change(second, chosen.second);
    std::swap(ways_[first].front(), ways_[first][chosen.first]);
    if (chosen.second > 0) std::swap(ways_[second].front(), ways_[second][chosen.second]);
    return chosen.first + chosen.second > 0;
  }

  const Problem& problem_;
  const Sensitivity& machine_;
  std::vector<Ways>& ways_;
  ComplexVector residuals_;
  std::vector<Index> open_;
};

double share_missed(const Job& job, const Placed& placed, Index plane) {
  const double wanted = std::abs(placed.ideal(plane) - room_in(job, plane).base);
  return wanted > 0 ? std::abs(placed.placements[plane].weight - placed.ideal(plane)) / wanted : 0;
}

/// The plane to hold as placed while the others are solved again, if there is call for that.
std::optional<Index> plane_to_hold(const Job& job, const Sensitivity& machine, const Problem& problem,
                                   const Placed& placed, const HeldWeights& held) {
  const Residuals rows = rows_of(machine);
  const bool does_harm =
      problem.size_of(rows.at(placed.weights())) > problem.size_of(rows.at(problem.origin));
  std::optional<Index> worst;
  double most = 0;
  for (Index p = 0; p < placed.ideal.size(); ++p) {
    const double harm =
        std::abs(placed.placements[p].weight - placed.ideal(p)) * problem.size_of(machine.influence.col(p));
    if (held[p] || harm <= most || share_missed(job, placed, p) < 1e-3) continue;
    if (!does_harm && !is_out_of_reach(job.planes[p], room_in(job, p), placed.ideal(p))) continue;
    most = harm;
    worst = p;
  }
  return worst;
}

Warnings placement_warnings(const Job& job, const Placed& placed) {
  Warnings warnings;
  for (Index p = 0; p < placed.ideal.size(); ++p) {
    const Placement& placement = placed.placements[p];
    const std::string name = in_quotes(job.planes[p].name);
    if (const double missed = share_missed(job, placed, p);
        missed > std::max(notable_miss, job.planes[p].tolerance)) {
      warnings.push_back(
          {code::placement_short,
           fmt::format(
               "what plane {} can take misses its ideal weight by {:.0f} %, and the prediction allows "
               "for that: for a closer fit, allow more holes, more in each, or other sizes",
               name, 100 * missed)});
    }
    if (!placement.is_proven) {
      warnings.push_back({code::placement_unproven,
                          fmt::format("the pieces in plane {} are the best found in a search that "
                                      "was cut short: a way with fewer pieces, or a closer one, may exist",
                                      name)});
    }
    const double mass = total_mass(placement.added);
    if (mass * job.planes[p].leverage() >
        opposed_times * (1 + 1e-9) * std::abs(total_weight(placement.added))) {
      warnings.push_back(
          {code::pieces_opposed,
           fmt::format(
               "the pieces in plane {} weigh {} and mostly cancel each other, so small errors in them count: "
               "weigh each, or stock a smaller size",
               name, show(mass, job.conventions.mass_unit))});
    }
  }
  return warnings;
}

}  // namespace

ComplexVector Placed::weights() const {
  ComplexVector all(std::ssize(placements));
  std::ranges::transform(placements, all.data(), &Placement::weight);
  return all;
}

Placed place(const Job& job, const Sensitivity& machine, const Solution& solution) {
  const Problem problem = solution.as_trusted();
  Placed placed{solution.weights, std::vector<Placement>(job.planes.size())};
  HeldWeights held(job.planes.size());
  while (true) {
    std::vector<Ways> ways;
    for (Index p = 0; p < placed.ideal.size(); ++p) {
      const Room room = room_in(job, p);
      if (held[p]) {
        ways.push_back({placed.placements[p]});
      } else if (placed.ideal(p) == problem.origin(p)) {
        ways.push_back({{.kept = room.kept, .weight = problem.origin(p)}});
      } else {
        ways.push_back(ways_to_place(job.planes[p], room, placed.ideal(p)));
      }
    }
    JointChoice(problem, machine, ways).choose();
    for (std::size_t p = 0; p < ways.size(); ++p) placed.placements[p] = std::move(ways[p].front());

    const auto short_plane = plane_to_hold(job, machine, problem, placed, held);
    if (!short_plane) break;
    held[*short_plane] = placed.placements[*short_plane].weight;
    const ComplexVector again = solve(job, machine, held).weights;
    for (Index p = 0; p < again.size(); ++p) {
      if (!held[p]) placed.ideal(p) = again(p);
    }
  }
  placed.warnings = placement_warnings(job, placed);
  return placed;
}

}  // namespace heavyspot
