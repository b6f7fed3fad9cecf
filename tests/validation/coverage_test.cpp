// A seeded study of the 95 % radii on simulated jobs whose right answer is known. It prints what it finds.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>

#include "balance/balance.h"
#include "balance/solve/solve.h"
#include "support/random_machine.h"

namespace heavyspot {
namespace {

struct Tally {
  int inside = 0;
  int all = 0;

  void add(double miss, double radius) {
    inside += miss <= radius;
    ++all;
  }
  [[nodiscard]] double share() const { return 1.0 * inside / all; }
};

/// Mostly an unbalance that the planes can cancel, about twice the trial weight of 1.
Sensitivity unbalanced_machine(Dice& dice, Index rows, Index planes) {
  Sensitivity machine = random_machine(dice, rows, planes);
  machine.as_found *= 0.3;
  machine.as_found = rows_of(machine).at(1.3 * dice.matrix(planes, 1));
  return machine;
}

void study(const std::string& name, int jobs, Index rows, Index planes,
           const std::function<Job(const Sensitivity&, Dice&)>& measure) {
  Dice dice(2016);
  Tally weights;
  Tally vibration;
  int left_out = 0;
  int harmful = 0;
  for (int count = 0; count < jobs; ++count) {
    const Sensitivity truth = unbalanced_machine(dice, rows, planes);
    Job job = measure(truth, dice);
    Result result;
    try {
      result = balance(job);
    } catch (const CannotAnswer&) {
      ++left_out;
      continue;
    }
    // With a plane dropped, the right weights are the best without it.
    ComplexVector fitted(planes);
    for (Index p = 0; p < planes; ++p) {
      if (result.corrections[p].is_dropped) job.planes[p].locked = 0;
      fitted(p) = result.corrections[p].ideal;
    }
    job.solve.independence = 0;
    const Solution right = solve(job, truth);
    const ComplexVector left = rows_of(truth).at(fitted);
    harmful += right.problem.size_of(left) > right.problem.size_of(truth.as_found);
    for (Index p = 0; p < planes; ++p) {
      if (!job.planes[p].locked)
        weights.add(std::abs(fitted(p) - right.weights(p)), result.corrections[p].radius95);
    }
    for (Index i = 0; i < rows; ++i) {
      const Phasor turn =
          result.machine.rows[i].has_phase ? 1 : std::polar(1.0, -std::arg(truth.as_found(i)));
      vibration.add(std::abs(turn * left(i) - result.predicted[i].value), result.predicted[i].radius95);
    }
  }
  fmt::print("{}: {} jobs, {} refused, {} harmful; weights {:.1f} %, vibration {:.1f} %\n", name, jobs,
             left_out, harmful, 100 * weights.share(), 100 * vibration.share());
  for (const Tally& tally : {weights, vibration}) {
    EXPECT_GE(tally.share(), 0.90);
    EXPECT_LE(tally.share(), 0.99);
  }
  EXPECT_LE(left_out, jobs / 8);
  EXPECT_EQ(harmful, 0);
}

Job typed_job(const Sensitivity& truth, Dice& dice) { return job_with_trials(truth, 1, dice, 0.02); }

TEST(Coverage, TwoPlanesTyped) { study("2 x 2, typed", 400, 2, 2, typed_job); }

TEST(Coverage, LeastSquaresTyped) { study("6 x 3, typed", 200, 6, 3, typed_job); }

TEST(Coverage, MinMaxWithAMassLimit) {
  study("5 x 2, min-max with a mass limit", 120, 5, 2, [](const Sensitivity& truth, Dice& dice) {
    Job job = typed_job(truth, dice);
    job.solve.objective = Objective::min_max;
    job.planes[0].max_mass = 1.5;
    return job;
  });
}

TEST(Coverage, MeasuredScatter) {
  study("4 x 2, measured scatter", 250, 4, 2, [](const Sensitivity& truth, Dice& dice) {
    Job job = job_with_trials(truth, 1, dice, 0.01);
    const double scatter = dice.between(0.01, 0.15);
    for (heavyspot::Run& run : job.runs) {
      for (auto& reading : run.readings)
        reading = Reading{.value = reading.value().value + scatter * dice.phasor(), .scatter = scatter};
    }
    return job;
  });
}

TEST(Coverage, AmplitudeOnly) {
  study("1 x 1, amplitude only", 300, 1, 1, [](const Sensitivity& truth, Dice& dice) {
    Job job = job_for(truth);
    job.method = Method::amplitude_only;
    add_run(job, truth, ComplexVector::Zero(1), dice, 0.02);
    for (const int angle : {0, 120, 240})
      add_run(job, truth, ComplexVector::Constant(1, std::polar(1.0, radians(angle))), dice, 0.02);
    return job;
  });
}

}  // namespace
}  // namespace heavyspot
