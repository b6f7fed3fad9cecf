#include "balance/method_needs.h"

namespace heavyspot {

MethodNeeds needs_of(const Job& job) {
  switch (job.method) {
    case Method::run_up: return {.model = true, .sweeps = true};
    case Method::tcbm: return {.model = true, .sweeps = true, .samples = true};
    case Method::modal: return {.model = true, .takes_sweeps = true};
    case Method::influence: return {.takes_sweeps = true};
    case Method::one_run: return {.model = true};
    case Method::udl: return {.model = true, .samples = true};
    default: return {};
  }
}

}  // namespace heavyspot
