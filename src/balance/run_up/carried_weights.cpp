#include "balance/run_up/carried_weights.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/advice/check_run.h"
#include "balance/advice/slips.h"
#include "core/text.h"

namespace heavyspot::run_up {
namespace {

constexpr Code setup_corrected{"setup-corrected"};
constexpr Code weight_off{"weight-off"};

using Lists = std::vector<ComplexVector>;

/// A rise in cost that chance cannot explain.
constexpr double significant_cost = 14;
/// Only a miss of more than this share of the weights' effect is a slip, and only of a kind that leaves under
/// a third of it.
constexpr double gross_miss = 0.25;
constexpr double explained = 1.0 / 3;
constexpr double largest_factor = 4;
/// Of each weight as fitted, beside the others; and the error beyond which that is said.
constexpr double fitting_error = 0.05;
constexpr double notable_fitting_error = 0.05;

Lists listed_weights(const Job& job) {
  Lists lists;
  for (const Run& run : job.runs)
    lists.push_back(ComplexVector::Map(run.weights.data(), std::ssize(run.weights)));
  return lists;
}

Carried times_factor(const Lists& lists, const Eigen::Vector2d& deviations) {
  return {lists, {lists.begin(), lists.end()}, deviations};
}

/// Lets each weight of each set be a little off as well. What a set's errors share is left to the factor.
Carried with_fitting_errors(Carried carried) {
  const Lists& lists = carried.known;
  for (std::size_t r = 0; r < lists.size(); ++r) {
    const ComplexVector& weights = lists[r];
    if ((weights.array() != 0.0).count() < 2 || std::ranges::find(lists, weights) != lists.begin() + r)
      continue;
    ComplexMatrix errors = weights.asDiagonal();
    errors -= weights * weights.cwiseAbs2().transpose() / weights.squaredNorm();
    for (std::size_t k = 0; k < lists.size(); ++k) {
      ComplexMatrix& doubtful = carried.doubtful[k];
      doubtful.conservativeResize(Eigen::NoChange, doubtful.cols() + errors.cols());
      doubtful.rightCols(errors.cols()) = (lists[k] == weights ? fitting_error : 0) * errors;
    }
  }
  carried.deviations.conservativeResizeLike(Vector::Ones(2 * carried.doubtful[0].cols()));
  return carried;
}

Carried exactly(const Lists& lists) { return times_factor(lists, {1e-9, 1e-9}); }

/// The discs' masses are parameters of their own, which leaves the shaft's and the planes' radii.
Eigen::Vector2d budget_of(const Job& job) {
  return Eigen::Vector2d(job.calibration.mass / 2, job.calibration.phase).cwiseMax(1e-3);
}

/// Scores accounts of what the runs carried, at one model.
class Accounts {
 public:
  Accounts(const Job& job, Fit& fit, Candidate& candidate)
      : job_(job),
        fit_(fit),
        candidate_(candidate),
        listed_(listed_weights(job)),
        least_cost_(candidate.cost) {
    wide_cost = cost_of(times_factor(listed_, {1, 1}));
    factor = weight_factor(fit, candidate);
    // The unbalance can take up half of a change between two runs.
    effect_ = candidate.columns.col(fit.basis().patterns.cols()).squaredNorm() / (2 * candidate.noise_scale);
    listed_cost = cost_of(exactly(listed_));
    budget_cost = cost_of(times_factor(listed_, budget_of(job)));
  }

  double wide_cost = 0;
  double listed_cost = 0;
  double budget_cost = 0;
  Phasor factor;

  [[nodiscard]] double miss(double cost) const {
    return std::sqrt(std::max(cost - least_cost_, 0.0) / effect_);
  }
  [[nodiscard]] bool is_gross() const {
    return budget_cost - least_cost_ > 2 * significant_cost &&
           (miss(listed_cost) > gross_miss || std::abs(factor - 1.0) > gross_miss);
  }
  [[nodiscard]] bool explains(double cost) const { return miss(cost) < explained * miss(listed_cost); }

  [[nodiscard]] bool is_mirrored() {
    Lists mirrored = listed_;
    for (ComplexVector& weights : mirrored) weights = weights.conjugate();
    return explains(cost_of(exactly(mirrored)));
  }

  /// The slip that best explains the runs, with the run in which it was made.
  [[nodiscard]] std::optional<std::string> best_slip() {
    std::optional<std::string> best;
    double least = HUGE_VAL;
    for (std::size_t r = 1; r < listed_.size(); ++r) {
      if (listed_[r] == listed_[r - 1]) continue;
      for (const Slip& slip : likely_slips(job_.planes, listed_[r], listed_[r - 1])) {
        Lists slipped = listed_;
        std::ranges::replace(slipped, listed_[r], slip.weights);
        const double cost = cost_of(exactly(slipped));
        if (cost >= least || !explains(cost)) continue;
        least = cost;
        best = fmt::format("run {} is just as it would be if {}", in_quotes(job_.runs[r].name),
                           slip.description);
      }
    }
    return best;
  }

  double cost_of(Carried carried) {
    fit_.carried = std::move(carried);
    fit_.solve_linear(candidate_);
    return candidate_.cost;
  }

 private:
  const Job& job_;
  Fit& fit_;
  Candidate& candidate_;
  Lists listed_;
  double least_cost_;
  double effect_ = 0;
};

bool is_reversal(Phasor factor) { return std::abs(std::arg(-factor)) < radians(15); }

Warning corrected(Phasor factor) {
  const std::string cause = is_reversal(factor)
                                ? "as if they had been fitted on the opposite side, or every sensor read the "
                                  "other way than declared, or the key-phase angle were 180° out"
                            : std::abs(std::arg(factor)) > radians(10)
                                ? "which points to a wrong key-phase angle or sensor directions"
                                : "which points to a wrong mass, radius, gain or amplitude type";
  return {
      setup_corrected,
      fmt::format(
          "the weights had {:.2f} times their predicted effect, turned by {:.0f}°, {}. The answer is "
          "corrected for that. It takes the weights to have been as the job lists them: check that they were",
          std::abs(factor), std::abs(degrees(std::arg(factor))), cause)};
}

Warnings fitting_warnings(const Job& job, const Fit& fit, const Candidate& candidate) {
  const ComplexVector& listed = fit.carried.known.back();
  const double miss = last_fitting_errors(fit, candidate).norm() / std::abs(weight_factor(fit, candidate));
  if (!(miss > notable_fitting_error * listed.norm())) return {};
  return {
      {weight_off,
       fmt::format(
           "the weights of run {} acted {:.0f} % unlike their listing, beside one another: check each "
           "one's mass, radius and hole. The answer takes them to stay as they are, so add only the change",
           in_quotes(job.runs.back().name), 100 * miss / listed.norm())}};
}

/// Returns only if one factor on every weight is the best account.
void refuse_slips(const Job& job, Accounts& accounts) {
  const double size = std::abs(accounts.factor);
  const bool by_factor =
      accounts.explains(accounts.wide_cost) && size > 1 / largest_factor && size < largest_factor;
  if (by_factor && is_reversal(accounts.factor)) return;
  if (accounts.is_mirrored()) {
    const bool is_with = job.conventions.weight_angles == WeightAngles::with_rotation;
    throw CannotAnswer(
        code::convention_mirrored,
        fmt::format("the weights acted as if their angles had been counted {} rotation: if they were, change "
                    "weight_angles under [conventions] and keep every run as it is{}",
                    is_with ? "against" : "with",
                    by_factor ? fmt::format(". If not, the key-phase angle is out by {:.0f}°: correct that",
                                            std::abs(degrees(std::arg(accounts.factor))))
                              : ""));
  }
  if (by_factor) return;
  throw CannotAnswer(
      code::weight_misplaced,
      accounts.best_slip().value_or("the runs do not differ as their listed weights should make them, and no "
                                    "one slip explains it, so the machine may also have changed") +
          ": look at the rotor, and list each run's weights as they really were");
}

}  // namespace

Carried free_weights(const Job& job) {
  const Lists lists = listed_weights(job);
  if (!weights_differ(job)) return times_factor(lists, budget_of(job));
  Lists distinct;
  double heaviest = 0;
  for (const ComplexVector& weights : lists) {
    if (std::ranges::find(distinct, weights) == distinct.end()) distinct.push_back(weights);
    heaviest = std::max(heaviest, weights.cwiseAbs().maxCoeff());
  }
  const Index planes = std::ssize(job.planes);
  const Index unknowns = planes * (std::ssize(distinct) - 1);
  Carried carried{lists, {}, Vector::Constant(2 * unknowns, 2 * heaviest)};
  for (const ComplexVector& weights : lists) {
    ComplexMatrix& doubtful = carried.doubtful.emplace_back(ComplexMatrix::Zero(planes, unknowns));
    const Index set = std::ranges::find(distinct, weights) - distinct.begin();
    if (set > 0) doubtful.middleCols(planes * (set - 1), planes).setIdentity();
  }
  return carried;
}

Warnings tie_weights(const Job& job, Fit& fit, Candidate& candidate) {
  if (!weights_differ(job)) return {};
  Accounts accounts(job, fit, candidate);
  const bool is_gross = accounts.is_gross();
  if (is_gross) refuse_slips(job, accounts);
  const bool is_beyond_budget = accounts.budget_cost - accounts.wide_cost > significant_cost;
  accounts.cost_of(with_fitting_errors(times_factor(
      listed_weights(job), is_gross || is_beyond_budget ? Eigen::Vector2d(1, 1) : budget_of(job))));
  Warnings warnings = fitting_warnings(job, fit, candidate);
  if (is_gross) warnings.push_back(corrected(accounts.factor));
  return warnings;
}

ComplexVector last_fitting_errors(const Fit& fit, const Candidate& candidate) {
  const ComplexMatrix& doubtful = fit.carried.doubtful.back();
  const Index count = doubtful.cols() - 1;
  return doubtful.rightCols(count).lazyProduct(
      candidate.linear.segment(fit.basis().patterns.cols() + 1, count));
}

Phasor weight_factor(const Fit& fit, const Candidate& candidate) {
  return 1.0 + candidate.linear(fit.basis().patterns.cols());
}

}  // namespace heavyspot::run_up
