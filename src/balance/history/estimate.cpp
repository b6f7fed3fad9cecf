#include "balance/history/estimate.h"

#include <fmt/core.h>

#include "balance/history/lessons.h"
#include "balance/influence/observations.h"
#include "balance/known_unbalance.h"
#include "balance/solve/span.h"
#include "core/statistics.h"
#include "core/text.h"
#include "learn/ridge.h"

namespace heavyspot::history {
namespace {

constexpr Code likeness_unchecked{"likeness-unchecked"};

/// Readings that differ by less than the root of this, as a share, are alike.
constexpr double likeness_penalty = 1e-4;
constexpr double most_strangeness = 2;
/// A rotor nearer its critical speed reads just like a larger unbalance, so size alone is ground to refuse.
constexpr double most_times_larger = 1.3;
constexpr double least_expected = 0.5;
/// A weight may miss the fleet's effect by this share of it.
constexpr double most_miss = 0.5;
/// A trim's errors shrink with the vibration, but no further than to this share.
constexpr double least_error_share = 0.4;

constexpr std::string_view use_trials =
    "balance it with trial runs (method \"influence\"), and then add that job to the history";

constexpr std::string_view state_masses = "give the rotor's mass under [machine] in this job and a past one";

/// The past jobs, with readings scaled so that they can be compared.
class Fleet {
 public:
  Fleet(const Job& job, Lessons lessons) : scale_(sensor_weights(job)), lessons_(std::move(lessons)) {
    // Every run teaches: from its readings, what its weights lacked of the best.
    for (const Lesson& lesson : lessons_.each) {
      groups_.push_back({(scale_.asDiagonal() * lesson.vibration).transpose(),
                         (-(lesson.weights.colwise() - lesson.best)).transpose()});
      sizes_.push_back(size_of(lesson.vibration.col(0)));
    }
    ridge_ = learn::cross_validate_ridge(
        groups_, [&](std::size_t j, const ComplexMatrix& map) { return square(share_left(j, map)); });
  }

  [[nodiscard]] double size_of(const ComplexVector& vibration) const {
    return scale_.cwiseProduct(vibration).norm();
  }
  [[nodiscard]] double largest() const { return std::ranges::max(sizes_); }
  [[nodiscard]] bool is_mass_checked() const { return lessons_.is_mass_checked; }
  [[nodiscard]] const ComplexMatrix& influence() const { return lessons_.influence; }
  [[nodiscard]] ComplexVector change_for(const ComplexVector& vibration) const {
    return change_by(ridge_.fit.map, vibration);
  }

  [[nodiscard]] Findings findings(const ComplexVector& vibration) const {
    Findings found{.penalty = ridge_.penalty, .strangeness = strangeness(vibration)};
    std::vector<double> reductions;
    for (std::size_t j = 0; j < groups_.size(); ++j) {
      reductions.push_back(1 - share_left(j, ridge_.without[j].map));
      found.jobs.push_back({lessons_.each[j].name, reductions.back()});
    }
    found.expected = median(reductions);
    found.least = std::ranges::min(reductions);
    return found;
  }

  /// From the errors on jobs left out, at any angle, for a machine of this size. A few jobs understate them.
  [[nodiscard]] ComplexMatrix errors(double size) const {
    const double count = groups_.size();
    ComplexMatrix each(influence().cols(), 2 * groups_.size());
    for (std::size_t j = 0; j < groups_.size(); ++j) {
      const double factor =
          (1 + 2 / count) * telling_size(size) / telling_size(sizes_[j]) / std::sqrt(2 * count);
      each.col(2 * j) = factor * error_of(j, ridge_.without[j].map);
      each.col(2 * j + 1) = Phasor(0, 1) * each.col(2 * j);
    }
    const Matrix parts = split_rows(each);
    return independent_errors(parts.lazyProduct(parts.transpose()));
  }

  /// The vibration that no weights reach, by the fleet's influence.
  [[nodiscard]] ComplexVector beyond_reach(const ComplexVector& vibration) const {
    const Residuals rows{influence(), vibration};
    return rows.at(least_squares(rows.weighted(scale_)).x);
  }

  /// Of each part of each sensor's `beyond_reach`, for a machine of this size.
  [[nodiscard]] Vector variances_left(double size) const {
    Vector sum = Vector::Zero(scale_.size());
    for (std::size_t j = 0; j < groups_.size(); ++j) {
      const Lesson& lesson = lessons_.each[j];
      sum +=
          (lesson.left - beyond_reach(lesson.vibration.col(0))).cwiseAbs2() / square(telling_size(sizes_[j]));
    }
    return square(telling_size(size)) / (2 * (groups_.size() - 2.0)) * sum;
  }

 private:
  [[nodiscard]] ComplexVector change_by(const ComplexMatrix& map, const ComplexVector& vibration) const {
    return map.transpose().lazyProduct(scale_.cwiseProduct(vibration).eval());
  }
  [[nodiscard]] ComplexVector error_of(std::size_t j, const ComplexMatrix& map) const {
    const Lesson& lesson = lessons_.each[j];
    return lesson.weights.col(0) + change_by(map, lesson.vibration.col(0)) - lesson.best;
  }
  [[nodiscard]] double share_left(std::size_t j, const ComplexMatrix& map) const {
    return size_of(lessons_.each[j].left + lessons_.each[j].influence.lazyProduct(error_of(j, map))) /
           sizes_[j];
  }
  /// A machine may be quiet because its unbalances happen to cancel, and is then no easier than the rest.
  [[nodiscard]] double telling_size(double size) const { return std::hypot(size, median(sizes_) / 2); }

  [[nodiscard]] double strangeness(const ComplexVector& vibration) const {
    const learn::RidgeChoice seen = learn::fit_ridge(groups_, likeness_penalty);
    const auto measure = [&](const learn::Ridge& ridge, const ComplexVector& readings) {
      return ridge.novelty(scale_.cwiseProduct(readings)) * size_of(readings) /
             telling_size(size_of(readings));
    };
    double strangest = 0;
    for (std::size_t j = 0; j < groups_.size(); ++j)
      strangest = std::max(strangest, measure(seen.without[j], lessons_.each[j].vibration.col(0)));
    return measure(seen.fit, vibration) / strangest;
  }

  Vector scale_;
  Lessons lessons_;
  std::vector<learn::ExampleGroup> groups_;
  std::vector<double> sizes_;
  learn::RidgeChoice ridge_;
};

void require_runs(const Job& job) {
  if (job.runs.empty() || vibration_in(job, job.runs.front()).isZero(0)) {
    throw CannotAnswer(code::not_enough_data,
                       "the job has no run with vibration: add the machine's first run");
  }
  for (const Run& run : job.runs) {
    if (is_comparable(job, run)) continue;
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format(
            "run {} needs every reading of the first run, with its phase, at the same speed and condition",
            in_quotes(run.name)));
  }
}

void require_enough_jobs(const Job& job, const Lessons& lessons) {
  const std::size_t needed = job.planes.size() + 2;
  if (lessons.each.size() >= needed) return;
  throw CannotAnswer(
      code::not_enough_data,
      fmt::format("to learn and to test what was learnt takes {} finished jobs, and {} can be used{}: {}",
                  needed, lessons.each.size(),
                  lessons.warnings.empty() ? "" : " (" + lessons.warnings.front().message + ")", use_trials));
}

void require_agreement(const Findings& found) {
  if (found.expected >= least_expected) return;
  throw CannotAnswer(code::history_disagrees,
                     fmt::format("the past jobs do not foretell one another: each balanced from the rest "
                                 "loses only {:.0f} % of its vibration, "
                                 "and {} does worst. Check that their sensors, key-phase and weights' zero "
                                 "were placed alike, and leave out "
                                 "any that were not",
                                 std::max(0.0, 100 * found.expected),
                                 std::ranges::min(found.jobs, {}, &Findings::HeldOut::reduction).name));
}

/// Extra mass m that moves by x reads exactly as an unbalance m x does. Only weighing the rotor, or a run
/// with a known weight, tells them apart.
bool may_be_heavier(const Job& job, const Fleet& fleet) {
  return !fleet.is_mass_checked() && !influence::weights_differ(job);
}

void require_likeness(const Job& job, const Fleet& fleet, const Findings& found) {
  const auto refuse = [](const std::string& finding) {
    throw CannotAnswer(code::unlike_history,
                       fmt::format("this machine is unlike those seen: {}. Check its sensors, key-phase and "
                                   "mounting; if they are right, {}",
                                   finding, use_trials));
  };
  const ComplexVector first = vibration_in(job, job.runs.front());
  const double times = fleet.size_of(first) / fleet.largest();
  const std::string larger =
      fmt::format("it vibrates {} times as much as the worst of them", significant(times, 2));
  if (times > most_times_larger + 2.0 / found.jobs.size()) refuse(larger);
  if (found.strangeness > most_strangeness) {
    refuse(fmt::format("the pattern of its readings is {} times as far from theirs as any of theirs is",
                       significant(found.strangeness, 2)));
  }
  for (const Run& run : job.runs) {
    const ComplexVector effect =
        fleet.influence().lazyProduct((weights_in(run) - weights_in(job.runs.front())).eval());
    const double miss = fleet.size_of(vibration_in(job, run) - first - effect);
    if (miss > most_miss * std::max(fleet.size_of(effect), fleet.size_of(first) / 2)) {
      refuse(fmt::format("the weights of run {} did not do what they do on those", in_quotes(run.name)));
    }
  }
  if (may_be_heavier(job, fleet) && times > 1 + 1.0 / found.jobs.size()) {
    throw CannotAnswer(
        code::unlike_history,
        fmt::format("{}, as a heavier rotor would, which their weights could make worse: {}, or {}", larger,
                    state_masses, use_trials));
  }
}

Warnings odd_job_warnings(const Findings& found) {
  Warnings warnings;
  for (const auto& [name, reduction] : found.jobs) {
    if (reduction > 0) continue;
    warnings.push_back(
        {code::history_disagrees,
         fmt::format(
             "past job {} would have been made worse by what the others teach: check it, or leave it out",
             name)});
  }
  return warnings;
}

}  // namespace

Estimate estimate(const Job& job) {
  require_runs(job);
  Lessons lessons = lessons_of(job);
  require_enough_jobs(job, lessons);
  Warnings warnings = lessons.warnings;
  const Fleet fleet(job, std::move(lessons));
  const ComplexVector first = vibration_in(job, job.runs.front());
  Findings found = fleet.findings(first);
  require_agreement(found);
  require_likeness(job, fleet, found);
  append(warnings, odd_job_warnings(found));
  if (may_be_heavier(job, fleet)) {
    warnings.push_back(
        {likeness_unchecked,
         fmt::format(
             "the weights and their uncertainty hold only if this rotor is as heavy as the others, which "
             "one run cannot show. Near a critical speed they can make a heavier one worse: {}, or fit half "
             "of each weight and add that run",
             state_masses)});
  }

  const auto size_of = [&](const Run& run) { return fleet.size_of(vibration_in(job, run)); };
  const Run& quietest = *std::ranges::min_element(job.runs, {}, size_of);
  const ComplexVector change = fleet.change_for(vibration_in(job, quietest));
  KnownUnbalance known{.as_found = -weights_in(quietest) - change, .influence = fleet.influence()};
  const double share = std::max(least_error_share, size_of(quietest) / fleet.size_of(first));
  known.errors = share * fleet.errors(fleet.size_of(first));
  known.vibration_errors = known.errors;
  known.left = fleet.beyond_reach(vibration_in(job, quietest));
  Sensitivity machine = sensitivity_of(job, known);
  const Vector variances = square(share) * fleet.variances_left(fleet.size_of(first));
  for (const Row& row : machine.rows) {
    Matrix& covariance =
        machine.row_covariance.emplace_back(Matrix::Zero(2 + 2 * change.size(), 2 + 2 * change.size()));
    if (row.sensor) covariance.diagonal().head<2>().fill(variances(*row.sensor));
  }
  machine.warnings = std::move(warnings);
  return {std::move(machine), std::move(found)};
}

}  // namespace heavyspot::history
