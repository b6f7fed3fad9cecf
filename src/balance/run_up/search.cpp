#include "balance/run_up/search.h"

#include <algorithm>

#include "core/statistics.h"
#include "rotor/rig/dice.h"

namespace heavyspot::run_up {
namespace {

constexpr int most_rounds = 4;
constexpr int draws_a_round = 20;
constexpr std::size_t refined_a_round = 2;
constexpr Patience first_descent{10, 1};
constexpr Patience second_descent{8, 1};
constexpr double good_misfit = 0.02;
constexpr double good_strain = 4;
/// Scores this close are the same minimum.
constexpr double same_score = 2;

void keep_best(const Fit& fit, std::vector<Candidate>& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& candidate) { return fit.score(candidate); });
  if (candidates.size() > count) candidates.resize(count);
}

/// Descends from the most promising of some draws, and in the first round from the given model too.
Candidate best_of_round(const Fit& fit, int round) {
  const Parameters& parameters = fit.rotor().parameters();
  const Index basic = parameters.count_before(Kind::stiffness_slope_x);
  const Candidate vague{
      .noise_scale = 1e4,
      .unbalance_size = mass_properties(fit.rotor().start()).mass * fit.observations().largest_swing()};
  std::vector<Candidate> starts;
  for (int n = 0; n < draws_a_round; ++n) {
    const Dice dice(round, n);
    const Vector draw = Vector::NullaryExpr(basic, [&](Index p) { return dice.bell(p); });
    starts.push_back(fit.evaluate(parameters.root().leftCols(basic) * draw, vague));
    keep_best(fit, starts, refined_a_round);
  }
  if (round == 0) starts.push_back(fit.evaluate(Vector::Zero(parameters.size()), vague));
  for (Candidate& start : starts) {
    fit.rescale(start);
    fit.refine(start, basic, first_descent);
  }
  keep_best(fit, starts, 1);
  fit.refine(starts[0], parameters.size(), second_descent);
  return std::move(starts[0]);
}

}  // namespace

Candidate search(const Fit& fit, const Progress& progress) {
  Candidate best;
  for (int round = 0; round < most_rounds; ++round) {
    progress("Searching for the model", 1.0 * round / most_rounds);
    Candidate found = best_of_round(fit, round);
    const double gain = fit.score(best) - fit.score(found);
    if (round == 0 || gain > 0) best = std::move(found);
    if (fit.misfit(best) < good_misfit &&
        (best.strain_squared < square(good_strain) || std::abs(gain) < same_score))
      break;
  }
  return best;
}

}  // namespace heavyspot::run_up
