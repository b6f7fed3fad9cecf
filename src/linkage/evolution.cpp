#include <algorithm>

#include "linkage/plane.h"
#include "linkage/search.h"

namespace heavyspot::linkage {
namespace {

using Population = std::vector<Candidate>;

/// The widest range of any one gene.
double extent_of(const Population& members) {
  double widest = 0;
  for (std::size_t g = 0; g < members.front().genes.size(); ++g) {
    Interval range;
    for (const Candidate& member : members) range.take(member.genes[g]);
    widest = std::max(widest, range.width());
  }
  return widest;
}

bool has_gathered(const Population& members) {
  const auto [best, worst] = std::ranges::minmax_element(members, {}, &Candidate::score);
  return extent_of(members) < 0.02 ||
         (worst->score.violation == 0 && worst->score.cost <= 1.002 * best->score.cost);
}

/// DE/rand/1/bin. A gene that leaves the cube comes back halfway between its parent and the wall.
void evolve(Population& members, const Scorer& scorer, SearchDice& dice) {
  const std::size_t size = members.size();
  Genes child;
  for (Candidate& parent : members) {
    const std::size_t plus = dice.below(size);
    const std::size_t minus = (plus + 1 + dice.below(size - 1)) % size;
    const Genes& base = members[dice.below(size)].genes;
    const double weight = 0.4 + 0.5 * dice.share();
    child = parent.genes;
    const std::size_t forced = dice.below(child.size());
    for (std::size_t g = 0; g < child.size(); ++g) {
      if (g != forced && dice.share() > 0.9) continue;
      const double gene = base[g] + weight * (members[plus].genes[g] - members[minus].genes[g]);
      const double wall = std::clamp(gene, 0.0, 1.0);
      child[g] = gene == wall ? gene : (wall + child[g]) / 2;
    }
    if (const Score score = scorer(child); score <= parent.score) parent = {child, score};
  }
}

/// One step of Nelder and Mead's method. It only compares scores, so constraints need no penalty weight.
void step_simplex(Population& simplex, const Scorer& scorer) {
  const std::size_t count = simplex.size() - 1;
  const auto along = [&](const Genes& from, const Genes& to, double share) {
    Genes genes(count);
    for (std::size_t g = 0; g < count; ++g)
      genes[g] = std::clamp(from[g] + share * (to[g] - from[g]), 0.0, 1.0);
    const Score score = scorer(genes);
    return Candidate{std::move(genes), score};
  };
  Genes centre(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t g = 0; g < count; ++g) centre[g] += simplex[i].genes[g] / count;
  }
  Candidate& worst = simplex.back();
  Candidate next = along(centre, worst.genes, -1);
  if (next.score < simplex.front().score) {
    next = std::ranges::min(next, along(centre, worst.genes, -2), {}, &Candidate::score);
  } else if (next.score >= simplex[count - 1].score) {
    next = along(centre, worst.genes, next.score < worst.score ? -0.5 : 0.5);
  }
  if (next.score < worst.score) {
    worst = std::move(next);
    return;
  }
  for (std::size_t i = 1; i <= count; ++i) simplex[i] = along(simplex.front().genes, simplex[i].genes, 0.5);
}

/// A simplex collapses against a constraint, so it is started again for as long as that pays.
Candidate polish(Candidate best, const Scorer& scorer, SearchDice& dice) {
  const std::size_t count = best.genes.size();
  for (int start = 0, idle = 0; start < 12 && idle < 2; ++start) {
    Population simplex(count + 1, best);
    for (std::size_t g = 0; g < count; ++g) {
      double& gene = simplex[g].genes[g];
      const double step = (dice.share() < 0.5 ? -0.01 : 0.01) * std::pow(0.3, start % 4);
      gene += gene + step < 0 || gene + step > 1 ? -step : step;
      simplex[g].score = scorer(simplex[g].genes);
    }
    for (std::size_t step = 0; step < 100 * count; ++step) {
      std::ranges::sort(simplex, {}, &Candidate::score);
      if (extent_of(simplex) < 1e-6) break;
      step_simplex(simplex, scorer);
    }
    const Candidate& found = *std::ranges::min_element(simplex, {}, &Candidate::score);
    idle = found.score < Score{best.score.violation, best.score.cost * (1 - 1e-6)} ? 0 : idle + 1;
    best = found;
  }
  return best;
}

}  // namespace

SearchResult evolve_and_polish(std::size_t dimensions, const Scorer& scorer, std::uint64_t seed) {
  SearchResult result;
  const Scorer counted = [&](const Genes& genes) {
    ++result.evaluations;
    return scorer(genes);
  };
  SearchDice dice(seed);
  Population members(6 + 8 * dimensions);
  for (Candidate& member : members) {
    for (std::size_t g = 0; g < dimensions; ++g) member.genes.push_back(dice.share());
    member.score = counted(member.genes);
  }
  const auto best = [&] { return *std::ranges::min_element(members, {}, &Candidate::score); };
  while (result.history.size() < 60 * dimensions && !has_gathered(members)) {
    evolve(members, counted, dice);
    result.history.push_back(best().score);
  }
  result.best = polish(best(), counted, dice);
  result.history.push_back(result.best.score);
  return result;
}

}  // namespace heavyspot::linkage
