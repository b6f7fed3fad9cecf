#include "balance/verdict/verdict.h"

#include <algorithm>

namespace heavyspot {

Standing standing_of(const Criterion& criterion, When when) {
  const std::optional<Level>& level = criterion.*when;
  if (!level) return Standing::undecided;
  if (level->value + level->radius95 <= criterion.limit) return Standing::pass;
  return level->value - level->radius95 > criterion.limit ? Standing::fail : Standing::undecided;
}

Standing standing_of(const std::vector<Criterion>& criteria, When when) {
  Standing worst = Standing::pass;
  for (const Criterion& criterion : criteria) worst = std::max(worst, standing_of(criterion, when));
  return worst;
}

Verdict judge(const Evidence& evidence) {
  Verdict verdict;
  judge_unbalance(evidence, verdict);
  judge_vibration(evidence, verdict);
  return verdict;
}

}  // namespace heavyspot
