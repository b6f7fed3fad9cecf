#include "balance/udl/estimate.h"

#include <fmt/core.h>

#include "balance/udl/network.h"
#include "core/text.h"

namespace heavyspot::udl {
namespace {

constexpr double most_from_direct = 0.05;

}  // namespace

Estimate estimate(const Job& job, const Progress& progress) {
  one_run::Identified physics = one_run::identify(job);
  const Run& run = job.runs.back();
  Signals signals = at_place("run " + in_quotes(run.name), [&] { return signals_of(job, run); });
  Learnt learnt = learn_unbalance(job, signals, physics, Loss::with_physics, progress);

  KnownUnbalance& known = physics.known;
  const ComplexVector as_found = learnt.unbalance - weights_in(run);
  const double from_direct = (as_found - known.as_found).norm() / known.as_found.norm();
  if (!(from_direct < most_from_direct)) {
    throw CannotAnswer(
        code::not_trained,
        fmt::format(
            "the network ended {:.0f} % from the physics that it was taught: raise epochs under [udl], "
            "or write method = \"one-run\" to solve that physics directly",
            100 * from_direct));
  }
  known.as_found = as_found;
  Sensitivity machine = sensitivity_of(job, known);
  machine.warnings = std::move(physics.warnings);
  return {std::move(machine), Findings{std::move(physics.findings), learnt.samples, std::move(learnt.losses),
                                       from_direct, std::move(signals.view), std::move(learnt.forces)}};
}

}  // namespace heavyspot::udl
