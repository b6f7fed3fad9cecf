#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>
#include <vector>

#include "core/progress.h"

// Searches of the unit cube.
namespace heavyspot::linkage {

/// Any point that keeps the constraints beats any that does not.
struct Score {
  double violation = HUGE_VAL;
  double cost = HUGE_VAL;

  friend auto operator<=>(const Score&, const Score&) = default;
};

using Genes = std::vector<double>;
using Scorer = std::function<Score(const Genes&)>;

struct Candidate {
  Genes genes;
  Score score;
};

struct SearchResult {
  Candidate best;
  std::vector<Score> history;  ///< The best after each generation
  std::size_t evaluations = 0;
};

/// Differential evolution until the population has gathered, then a Nelder-Mead polish.
[[nodiscard]] SearchResult evolve_and_polish(std::size_t dimensions, const Scorer& scorer,
                                             std::uint64_t seed);

/// The genetic algorithm of Cao and Zi: 300 members, 200 generations, a generation gap of 0.9, crossover 0.7
/// and mutation 0.1.
[[nodiscard]] SearchResult genetic_search(std::size_t dimensions, const Scorer& scorer, std::uint64_t seed,
                                          const Progress& progress);

/// SplitMix64, so that a seed gives the same search with any standard library.
class SearchDice {
 public:
  explicit SearchDice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31U);
  }
  /// From 0 up to 1.
  double share() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  std::size_t below(std::size_t count) { return bits() % count; }

 private:
  std::uint64_t state_;
};

}  // namespace heavyspot::linkage
