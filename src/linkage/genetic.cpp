#include <algorithm>
#include <array>

#include "linkage/search.h"

// The paper gives the rates. The coding and the operators are those usual with them: Gray code, linear
// ranking, stochastic universal sampling, one-point crossover and mutation bit by bit.
namespace heavyspot::linkage {
namespace {

constexpr std::size_t herd_size = 300;
constexpr int generations = 200;
constexpr std::size_t offspring_count = 270;
constexpr double crossover_rate = 0.7;
constexpr double mutation_rate = 0.1;
constexpr unsigned gene_bits = 20;
constexpr std::uint32_t gene_mask = (1U << gene_bits) - 1;

struct Member {
  std::vector<std::uint32_t> codes;
  Score score;
};

Genes decoded(const Member& member) {
  Genes genes;
  genes.reserve(member.codes.size());
  for (std::uint32_t code : member.codes) {
    for (unsigned shift = 1; shift < gene_bits; shift *= 2) code ^= code >> shift;
    genes.push_back(static_cast<double>(code) / gene_mask);
  }
  return genes;
}

/// From a herd sorted best first. The best is picked twice as often as the median, and the worst never.
std::vector<Member> selected(const std::vector<Member>& herd, SearchDice& dice) {
  std::vector<Member> parents;
  const double spacing = static_cast<double>(herd_size) / offspring_count;
  const double offset = dice.share();
  double passed = 0;
  for (std::size_t rank = 0; rank < herd_size; ++rank) {
    passed += 2.0 * (herd_size - 1 - rank) / (herd_size - 1);
    while (parents.size() < offspring_count && (offset + parents.size()) * spacing <= passed)
      parents.push_back(herd[rank]);
  }
  for (std::size_t i = parents.size(); i > 1; --i) std::swap(parents[i - 1], parents[dice.below(i)]);
  return parents;
}

void cross_over(Member& first, Member& second, SearchDice& dice) {
  const std::size_t cut = 1 + dice.below(first.codes.size() * gene_bits - 1);
  for (std::size_t g = cut / gene_bits; g < first.codes.size(); ++g) {
    const std::uint32_t tail = g == cut / gene_bits ? gene_mask >> (cut % gene_bits) : gene_mask;
    const std::uint32_t differing = (first.codes[g] ^ second.codes[g]) & tail;
    first.codes[g] ^= differing;
    second.codes[g] ^= differing;
  }
}

void mutate(Member& member, SearchDice& dice) {
  for (std::uint32_t& code : member.codes) {
    for (unsigned bit = 0; bit < gene_bits; ++bit)
      code ^= static_cast<std::uint32_t>(dice.share() < mutation_rate) << bit;
  }
}

}  // namespace

SearchResult genetic_search(std::size_t dimensions, const Scorer& scorer, std::uint64_t seed,
                            const Progress& progress) {
  SearchResult result;
  SearchDice dice(seed);
  const auto judge = [&](Member& member) {
    ++result.evaluations;
    member.score = scorer(decoded(member));
  };
  std::vector<Member> herd(herd_size);
  for (Member& member : herd) {
    for (std::size_t g = 0; g < dimensions; ++g) member.codes.push_back(dice.bits() & gene_mask);
    judge(member);
  }
  std::ranges::stable_sort(herd, {}, &Member::score);
  for (int generation = 0; generation < generations; ++generation) {
    progress("Breeding", static_cast<double>(generation) / generations);
    std::vector<Member> children = selected(herd, dice);
    for (std::size_t i = 0; i + 1 < children.size(); i += 2) {
      if (dice.share() < crossover_rate) cross_over(children[i], children[i + 1], dice);
    }
    for (Member& child : children) {
      mutate(child, dice);
      judge(child);
    }
    std::ranges::move(children, herd.end() - children.size());
    std::ranges::stable_sort(herd, {}, &Member::score);
    result.history.push_back(herd.front().score);
  }
  result.best = {decoded(herd.front()), herd.front().score};
  return result;
}

}  // namespace heavyspot::linkage
