#include "balance/influence/trial_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "balance/influence/speed_check.h"
#include "core/text.h"

namespace heavyspot::influence {
namespace {

/// A ratio that is too small below `refused` and marginal below `sound`.
struct Bar {
  double refused;
  double sound;
};
constexpr Bar over_readings{0.1, 0.2};
constexpr Bar over_scatter{3, 6};
constexpr Bar over_speed_change{2, 5};

/// The largest change of weight in a plane between any two runs.
double trial_size(const RowData& data, Index plane) {
  double size = 0;
  for (const Observation& a : data.observations) {
    for (const Observation& b : data.observations) {
      size = std::max(size, std::abs(a.run->weights[plane] - b.run->weights[plane]));
    }
  }
  return size;
}

/// One entry a row, in the rows' common scale.
struct TrialEffect {
  Vector effect;
  Vector readings;
  Vector scatter;
  Vector speed_change;
  double mass = 0;
};

TrialEffect trial_effect(const Vector& scale, const Sensitivity& machine, const std::vector<RowData>& rows,
                         const std::vector<RowFit>& fits, Index plane) {
  const Vector zero = Vector::Zero(scale.size());
  TrialEffect trial{zero, zero, zero, zero};
  for (Index i = 0; i < scale.size(); ++i) {
    if (rows[i].saved) continue;
    const double mass = trial_size(rows[i], plane);
    trial.mass = std::max(trial.mass, mass);
    trial.effect(i) = scale(i) * mass * std::abs(machine.influence(i, plane));
    trial.readings(i) = scale(i) * std::abs(machine.as_found(i));
    trial.scatter(i) = scale(i) * mass * std::sqrt(fits[i].measured_variance(plane + 1));
    trial.speed_change(i) = scale(i) * change_due_to_speed(rows[i]);
  }
  return trial;
}

/// Over all rows together, or the largest of each if that is more: a plane may act on one sensor of many.
double ratio(const Vector& effect, const Vector& other) {
  if (other.maxCoeff() == 0) return effect.maxCoeff() > 0 ? HUGE_VAL : 0;
  return std::max(effect.norm() / other.norm(), effect.maxCoeff() / other.maxCoeff());
}

/// Refuses a ratio that is too small and warns of one that is marginal.
void hold_to(double value, Bar bar, Code code, const std::string& finding, const std::string& remedy,
             Warnings& warnings) {
  if (value < bar.refused) throw CannotAnswer(code, fmt::format("{}: {}", finding, remedy));
  if (value >= bar.sound) return;
  warnings.push_back(
      {code, fmt::format("{}, so its correction is rough: take a check run, or {}", finding, remedy)});
}

void check_trial(const Job& job, const Plane& plane, const TrialEffect& trial, Warnings& warnings) {
  const std::string moved = fmt::format("the trial in plane {} moved the readings by", in_quotes(plane.name));
  // The step up is capped, as a trial that did nothing says little of what a heavy one would do.
  const auto heavier = [&](double factor) {
    return fmt::format("repeat it with about {}, if the rotor can safely carry that",
                       show(trial.mass * std::clamp(factor, 1.5, 3.0), job.conventions.mass_unit, 2));
  };
  if (trial.speed_change.maxCoeff() > 0) {
    const double times = ratio(trial.effect, trial.speed_change);
    hold_to(times, over_speed_change, code::speed_mismatch,
            fmt::format("{} only {:.1f} times what the difference in speed between runs did", moved, times),
            "repeat the runs at one speed, farther from the critical", warnings);
  }
  const double share = ratio(trial.effect, trial.readings);
  Warnings weak;
  hold_to(share, over_readings, code::weak_trial, fmt::format("{} only {:.1f} %", moved, 100 * share),
          heavier(0.3 / share), weak);
  if (trial.scatter.maxCoeff() > 0) {
    const double times = ratio(trial.effect, trial.scatter);
    hold_to(times, over_scatter, code::weak_trial,
            fmt::format("{} only {:.1f} times their scatter", moved, times),
            "measure for longer, or " + heavier(10 / times), weak);
  }
  if (!weak.empty()) warnings.push_back(weak.front());
}

}  // namespace

Warnings check_trials(const Job& job, const Sensitivity& machine, const std::vector<RowData>& rows,
                      const std::vector<RowFit>& fits) {
  Warnings warnings;
  const Vector scale = row_weights(machine);
  for (Index plane = 0; plane < machine.influence.cols(); ++plane) {
    const TrialEffect trial = trial_effect(scale, machine, rows, fits, plane);
    if (trial.mass > 0) check_trial(job, job.planes[plane], trial, warnings);
  }
  return warnings;
}

}  // namespace heavyspot::influence
