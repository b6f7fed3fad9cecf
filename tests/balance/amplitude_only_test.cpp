#include <gmock/gmock.h>

#include "balance/balance.h"
#include "balance/solve/solve.h"
#include "support/random_machine.h"

namespace heavyspot {
namespace {

TEST(AmplitudeOnly, FindsTwoPlanesFromUnevenTrialsAtThreeSensors) {
  Dice dice(1);
  int answered = 0;
  for (int count = 0; count < 20; ++count) {
    Sensitivity machine = random_machine(dice, 3, 2);
    const ComplexVector right = dice.matrix(2, 1);
    machine.as_found = Residuals{machine.influence, ComplexVector::Zero(3)}.at(-right);
    Job job = job_for(machine);
    job.method = Method::amplitude_only;
    job.solve.independence = 0;
    add_run(job, machine, ComplexVector::Zero(2), dice);
    for (int k = 0; k < 6; ++k) {
      const Phasor trial = std::polar(dice.between(0.7, 1.3), two_pi * k / 3 + dice.between(-0.4, 0.4));
      add_run(job, machine, trial * ComplexVector::Unit(2, k / 3), dice);
    }
    try {
      const Result result = balance(job);
      for (Index p = 0; p < 2; ++p)
        EXPECT_LT(std::abs(result.corrections[p].ideal - right(p)), 1e-5) << count;
      ++answered;
    } catch (const CannotAnswer&) {
      continue;  // Some of these machines leave a sensor ambiguous.
    }
  }
  EXPECT_GE(answered, 16);
}

}  // namespace
}  // namespace heavyspot
