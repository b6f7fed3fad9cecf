#include "balance/method_needs.h"

namespace heavyspot {

MethodNeeds needs_of(const Job& job) {
  switch (job.method) {
    case Method::run_up: return {.model = true, .sweeps = true};
    case Method::one_run: return {.model = true};
    case Method::udl: return {.model = true, .samples = true};
    default: return {};
  }
}

}  // namespace heavyspot
