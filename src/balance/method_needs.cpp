#include "balance/method_needs.h"

namespace heavyspot {

MethodNeeds needs_of(const Job& job) {
  switch (job.method) {
    case Method::run_up: return {.model = true, .sweeps = true};
    default: return {};
  }
}

}  // namespace heavyspot
