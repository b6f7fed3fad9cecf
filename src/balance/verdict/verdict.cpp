#include "balance/verdict/verdict.h"

#include <algorithm>

#include "balance/influence/observations.h"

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

const Reading* last_reading(const Job& job, const Row& row) {
  for (std::size_t r = job.runs.size(); r-- > 0;) {
    const Run& run = job.runs[r];
    if (!row.sensor || run.condition != row.condition || !influence::carry_same_weights(run, job.runs.back()))
      continue;
    if (const auto& reading = run.readings[*row.sensor]) return &*reading;
  }
  return nullptr;
}

bool is_missed_by_last_run(const Job& job, const Row& row) {
  if (job.runs.empty()) return false;
  const auto& readings = job.runs.back().readings;
  const bool is_steady =
      std::ranges::any_of(readings, [](const auto& reading) { return reading.has_value(); });
  return row.sensor && is_steady && last_reading(job, row) == nullptr;
}

Verdict judge(const Evidence& evidence) {
  Verdict verdict;
  judge_unbalance(evidence, verdict);
  // The fit knows what the last weights should do, but only their own readings can pass them.
  if (std::ranges::all_of(evidence.machine.rows, [&](const Row& row) {
        return row.importance == 0 || is_missed_by_last_run(evidence.job, row);
      })) {
    for (Criterion& criterion : verdict.criteria) criterion.last_run.reset();
  }
  judge_vibration(evidence, verdict);
  return verdict;
}

}  // namespace heavyspot
