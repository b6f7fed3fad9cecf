#include "linkage/design.h"

#include <thread>

#include "core/parallel.h"
#include "core/units.h"
#include "linkage/design_judge.h"
#include "linkage/words.h"

namespace heavyspot::linkage {
namespace {

struct ElbowSearch {
  int elbow = -1;
  SearchResult result;
};

/// Independent searches, as one may settle in a lesser valley. Larger problems have more such valleys.
std::vector<ElbowSearch> run_searches(const DesignJudge& judge, const SizeRanges& ranges,
                                      const DesignOptions& options, const Progress& progress) {
  const std::size_t dimensions = ranges.free().size();
  const bool is_paper = options.mode == SearchMode::paper;
  const std::size_t starts = is_paper ? 1 : dimensions <= 3 ? 4 : 6;
  std::vector<ElbowSearch> searches(starts * ranges.elbows.size());
  const auto caller = std::this_thread::get_id();
  parallel_for(searches.size(), [&](std::size_t i) {
    const int elbow = ranges.elbows[i / starts];
    const Scorer scorer = [&](const Genes& genes) { return judge.rule_on(ranges.at(genes, elbow)).score; };
    const std::uint64_t seed = SearchDice(options.seed).bits() + i;
    const Progress own = std::this_thread::get_id() == caller ? progress : Progress();
    own("Searching", static_cast<double>(i) / searches.size());
    searches[i] = {elbow, is_paper ? genetic_search(dimensions, scorer, seed, own)
                                   : evolve_and_polish(dimensions, scorer, seed)};
  });
  return searches;
}

std::string what_blocks(DesignJudge::Obstacle obstacle, const DesignJudge& judge, const CrankReach& reach) {
  const std::string margin = in_mm(judge.margin_for(reach.l2), 3);
  switch (obstacle) {
    case DesignJudge::Obstacle::double_crank:
      return fmt::format(
          "meets the double-crank condition with a margin of {}, given l1 = {} and l2 = {}: allow "
          "a longer l3 and l5 or a shorter l4, or set double_crank = false",
          margin, in_mm(reach.l1), in_mm(reach.l2));
    case DesignJudge::Obstacle::crank_trace:
      return "lets the crank trace the path without turning back: widen x and y, or smooth the path";
    case DesignJudge::Obstacle::servo_reach:
      return fmt::format(
          "lets the servo reach the whole path with a margin of {}: widen l3, l4 and l5 or, as the "
          "double-crank condition may rule out the lengths that do, set double_crank = false",
          margin);
    case DesignJudge::Obstacle::transmission:
      return fmt::format(
          "keeps both transmission angles above {:.3g}°: lower min_transmission_angle, widen the "
          "ranges, or set elbow = \"either\"",
          degrees(judge.least_transmission()));
    default:
      return "moves the servo without a jolt: smooth the path with a larger tolerance, or move the crank "
             "pivot";
  }
}

double cost_in(const Analysis& analysis, Aim aim) {
  switch (aim) {
    case Aim::rms_acceleration: return analysis.servo_acceleration.rms;
    case Aim::peak_acceleration: return analysis.servo_acceleration.range.peak();
    case Aim::rms_torque: return analysis.servo_motor.torque.rms;
    default: return analysis.servo_motor.power.range.peak();
  }
}

}  // namespace

std::vector<std::size_t> SizeRanges::free() const {
  std::vector<std::size_t> which;
  for (std::size_t i = 0; i < count; ++i) {
    if (ranges[i].width() > 0) which.push_back(i);
  }
  return which;
}

Sizes SizeRanges::at(const std::vector<double>& shares, int elbow) const {
  std::array<double, count> values{};
  for (std::size_t i = 0, next = 0; i < count; ++i)
    values[i] = ranges[i].least + (ranges[i].width() > 0 ? shares[next++] * ranges[i].width() : 0);
  return {values[l3], values[l4], values[l5], {values[x], values[y]}, values[angle], elbow};
}

DesignSearch search_sizes(const Task& task, const SizeRanges& ranges, const DesignOptions& options,
                          const Progress& progress) {
  const std::vector<std::size_t> free = ranges.free();
  if (free.empty()) {
    throw BadInput(code::bad_value,
                   "there is nothing to choose: give a size as a range, as in l3 = [\"200 mm\", \"600 mm\"]");
  }
  const Interval& x = ranges.ranges[SizeRanges::x];
  const Interval& y = ranges.ranges[SizeRanges::y];
  const DesignJudge judge(task, options,
                          x.width() + y.width() > 0 ? std::nullopt : std::optional(Xy{x.least, y.least}));
  const std::vector<ElbowSearch> searches = run_searches(judge, ranges, options, progress);
  const auto& [elbow, result] =
      *std::ranges::min_element(searches, {}, [](const ElbowSearch& each) { return each.result.best.score; });

  const Sizes sizes = ranges.at(result.best.genes, elbow);
  const CrankReach reach(task.outline.path, sizes.crank_pivot);
  if (result.best.score.violation > 0) {
    throw CannotAnswer(code::path_unreachable, "no design within the ranges " +
                                                   what_blocks(judge.rule_on(sizes).obstacle, judge, reach));
  }
  DesignSearch found{sizes, result.best.score.cost, judge.margin_for(reach.l2), judge.points()};
  for (const ElbowSearch& each : searches) found.evaluations += each.result.evaluations;
  for (const Score& score : result.history)
    found.history.push_back(score.violation > 0 ? std::nullopt : std::optional(score.cost));
  for (std::size_t g = 0; g < free.size(); ++g) {
    if (std::abs(result.best.genes[g] - 0.5) > 0.499) found.at_limit.push_back(free[g]);
  }
  return found;
}

Design design(const Task& task, const SizeRanges& ranges, const DesignOptions& options,
              const AnalysisOptions& analysis_options, const Progress& progress) {
  const DesignSearch search = search_sizes(task, ranges, options, progress);
  Design found{options, search, analyse(task, search.sizes, analysis_options)};
  found.cost = cost_in(found.analysis, options.aim);
  if (found.cost > 1.1 * search.cost) {
    found.analysis.warnings.push_back(
        {code::peak_missed,
         fmt::format("the search's {} points showed {}, but the whole turn has {}: {}", search.points,
                     significant(search.cost), significant(found.cost),
                     options.mode == SearchMode::paper ? "use mode = \"dense\""
                                                       : "smooth the path with a larger tolerance")});
  }
  return found;
}

}  // namespace heavyspot::linkage
