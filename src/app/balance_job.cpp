#include "app/balance_job.h"

#include "app/load_job.h"
#include "balance/balance.h"
#include "formats/coefficients_file.h"
#include "formats/job_pieces.h"
#include "formats/rotor_file.h"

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

void save_model(const BalancedJob& balanced, const Path& path, Overwrite overwrite) {
  const auto* fit = std::get_if<run_up::Findings>(&balanced.result.findings);
  if (!fit) throw BadInput(code::bad_value, "only method = \"run-up\" fits a model that can be saved");
  write_file(path, rotor_file_text(*fit->updated), overwrite);
}

}  // namespace heavyspot
