#include "app/balance_job.h"

#include "app/load_job.h"
#include "balance/balance.h"
#include "formats/coefficients_file.h"
#include "formats/job_pieces.h"

namespace heavyspot {

BalancedJob balance_job(const Path& path, const Progress& progress) {
  Job job = load_job(path, progress);
  Result result = balance(job, progress);
  return {std::move(job), std::move(result)};
}

BalancedJob try_weights(const Path& path, const std::vector<std::string>& weights, const Progress& progress) {
  Job job = load_job(path, progress);
  Result result = what_if(job, parse_named_pieces(weights, job), progress);
  return {std::move(job), std::move(result)};
}

AdvisedJob suggest_trial(const Path& path, const Progress& progress) {
  Job job = load_job(path, progress);
  const std::optional<TrialAdvice> advice = advise_trial(job);
  return {std::move(job), advice};
}

void save_coefficients(const BalancedJob& balanced, const Path& path, Overwrite overwrite) {
  write_file(path, coefficients_text(balanced.job, balanced.result.machine), overwrite);
}

}  // namespace heavyspot
