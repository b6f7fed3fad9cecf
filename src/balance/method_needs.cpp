#include "balance/method_needs.h"

namespace heavyspot {

MethodNeeds needs_of(const Job& job) {
  switch (job.method) {
    default: return {};
  }
}

}  // namespace heavyspot
