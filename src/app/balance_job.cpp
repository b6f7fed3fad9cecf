#include "app/balance_job.h"

#include "app/load_job.h"
#include "balance/balance.h"
#include "formats/coefficients_file.h"

namespace heavyspot {

BalancedJob balance_job(const Path& path, const Progress& progress) {
  Job job = load_job(path, progress);
  Result result = balance(job, progress);
  return {std::move(job), std::move(result)};
}

void save_coefficients(const BalancedJob& balanced, const Path& path, Overwrite overwrite) {
  write_file(path, coefficients_text(balanced.job, balanced.result.machine), overwrite);
}

}  // namespace heavyspot
