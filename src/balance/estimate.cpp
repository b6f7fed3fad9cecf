#include "balance/estimate.h"

#include "balance/amplitude_only/estimate.h"
#include "balance/history/estimate.h"
#include "balance/influence/estimate.h"
#include "balance/influence/sweeps.h"
#include "balance/modal/estimate.h"
#include "balance/one_run/estimate.h"
#include "balance/run_up/estimate.h"
#include "balance/sweep/sweep_vectors.h"
#include "balance/tcbm/estimate.h"
#include "balance/udl/estimate.h"

namespace heavyspot {

Estimate estimate_machine(const Job& job, const Progress& progress) {
  progress("Fitting the runs", 0);
  switch (job.method) {
    case Method::amplitude_only: return amplitude_only::estimate(job);
    case Method::run_up: return run_up::estimate(job, progress);
    case Method::tcbm: return tcbm::estimate(job);
    case Method::modal: return modal::estimate(job, progress);
    case Method::one_run: return one_run::estimate(job);
    case Method::udl: return udl::estimate(job, progress);
    case Method::history: return history::estimate(job);
    case Method::influence: break;
  }
  return {has_sweeps(job) ? influence::estimate_from_sweeps(job) : influence::estimate(job), {}};
}

bool learns_from_trials(Method method) {
  return method == Method::influence || method == Method::amplitude_only;
}

}  // namespace heavyspot
