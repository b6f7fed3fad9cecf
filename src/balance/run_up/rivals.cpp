#include "balance/run_up/rivals.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/run_up/trust.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::run_up {
namespace {

/// A rival must lower the score by this much, and to under this share of it.
constexpr double rival_must_gain = 12;
constexpr double rival_score_share = 0.5;
/// As logarithms of a factor: how far a mass may be off in its rival, and how far is a fault.
constexpr double loose_mass_error = 0.4;
constexpr double gross_mass_error = 0.25;
/// A mass that far off leaves more than one of these.
constexpr double telling_strain = 3;
constexpr double telling_misfit = 0.003;
constexpr std::size_t most_suspects = 3;

bool beats(double rival, double score) {
  return rival < std::min(score - rival_must_gain, rival_score_share * score);
}

void refuse_if_a_mass_fits(Job job, const FittedForm& form, const Progress& progress) {
  const std::vector<Disc>& discs = form.rotor.start().discs;
  if (discs.empty()) return;
  job.calibration.mass = loose_mass_error;
  const auto rival = fit_given_form(job, progress);
  const Vector changes =
      rival->best.x.segment(rival->rotor.parameters().count_before(Kind::disc_mass), discs.size());
  Index worst = 0;
  if (changes.cwiseAbs().maxCoeff(&worst) < gross_mass_error || !beats(rival->score(), form.score())) return;
  const Disc& disc = discs[worst];
  throw CannotAnswer(
      code::model_mismatch,
      fmt::format("the recording fits far better if {} weighs about {} kg and not {} kg, and the "
                  "weights scale with the masses: check those of all discs in the rotor file",
                  in_quotes(disc.name), significant(disc.mass * std::exp(changes(worst)), 2),
                  significant(disc.mass)));
}

void refuse_if_a_reversal_fits(const Job& job, const FittedForm& form, const Progress& progress) {
  std::vector<std::size_t> suspects = sensors_by_misfit(form.fit, form.best);
  // Reversing every sensor changes nothing, so of two sensors one need be tried.
  const bool is_pair = suspects.size() == 2;
  const std::string other = is_pair ? ", or else " + in_quotes(job.sensors[suspects[1]].name) + "," : "";
  suspects.resize(suspects.size() <= 2 ? suspects.size() - 1 : most_suspects);
  for (const std::size_t s : suspects) {
    Job turned = job;
    *turned.sensors[s].direction += pi;
    if (!beats(fit_given_form(turned, progress)->score(), form.score())) continue;
    throw CannotAnswer(
        code::model_mismatch,
        fmt::format("the recording fits far better with sensor {}{} reversed: push the shaft towards "
                    "each sensor, and write inverted = true for one that then reads negative. If none "
                    "does, check their directions and the sense of rotation",
                    in_quotes(job.sensors[s].name), other));
  }
}

}  // namespace

void refuse_if_a_fault_fits(const Job& job, const FittedForm& form, const Progress& progress) {
  if (form.is_good() || form.best.cost == HUGE_VAL) return;
  if (form.best.strain_squared > square(telling_strain) || form.fit.misfit(form.best) > telling_misfit)
    refuse_if_a_mass_fits(job, form, progress);
  if (is_suspect(form.fit, form.best)) refuse_if_a_reversal_fits(job, form, progress);
}

}  // namespace heavyspot::run_up
