#include "balance/one_run/checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/advice/check_run.h"
#include "balance/advice/slips.h"
#include "balance/known_unbalance.h"
#include "balance/one_run/free_rotor.h"
#include "balance/one_run/supports.h"
#include "core/text.h"

namespace heavyspot::one_run {
namespace {

using SensorSet = std::vector<std::size_t>;

/// A difference in χ² that chance gives about once in three hundred times.
constexpr double decisive = 9;
constexpr double most_bending_surprise = 2.5;
/// The logarithm of a factor on the shaft's stiffness that a wrong gain explains better than any real shaft.
constexpr double most_bending_doubt = 0.45;
/// The share of the vibration that weights may leave, by a rival account of the readings.
constexpr double most_left_by_gain = 0.55;
constexpr double most_left_by_bending = 0.3;

bool fits(const Fit& fit) { return fit.cost() < fit.freedom() + 3 * std::sqrt(2 * fit.freedom()) + decisive; }

bool bends_wrongly(const Fit& fit) {
  return std::abs(fit.measured_bending().surprise) > most_bending_surprise ||
         std::abs(fit.doubts()(bending)) > most_bending_doubt;
}

Fit with_scaled(const Fit& fit, const SensorSet& sensors, double factor) {
  FitInput input = fit.input();
  for (SteadyRun& run : input.runs) {
    for (const std::size_t s : sensors) run.values(s) *= factor;
  }
  return Fit(std::move(input));
}

Fit with_reversed(const Fit& fit, const SensorSet& sensors) { return with_scaled(fit, sensors, -1); }

/// A base pushes back like a spring or a damper. The other half of the plane is what reversal makes of that.
SensorSet pulling_supports(const Fit& fit) {
  SensorSet sensors;
  for (const auto& [sensor, stiffness] : measure_supports(fit, 0)) {
    if (stiffness.real() + stiffness.imag() < 0) sensors.push_back(sensor);
  }
  return sensors;
}

SensorSet force_sensors(const FitInput& input) {
  SensorSet sensors = input.runs.front().sensors;
  std::erase_if(sensors, [&](std::size_t s) { return !reads_force(input.setup.pickups[s]); });
  return sensors;
}

std::string names_of(const Job& job, const SensorSet& sensors) {
  std::vector<std::string> names;
  for (const std::size_t s : sensors) names.push_back(job.sensors[s].name);
  return list_of(names);
}

[[noreturn]] void refuse_reversed(const FitInput& input, const SensorSet& sensors,
                                  std::string_view evidence) {
  const std::string suspects = sensors == input.runs.front().sensors
                                   ? "every sensor, or else the key-phase's angle or every weight,"
                               : sensors == force_sensors(input)
                                   ? names_of(input.job, sensors) + ", or else all the sensors of motion,"
                                   : names_of(input.job, sensors);
  throw CannotAnswer(code::sensor_reversed,
                     fmt::format("{} may be reversed: {}. With the rotor at rest, push the shaft by hand in "
                                 "a sensor's direction: motion must "
                                 "read positive, and force negative, as it is that of the base on the "
                                 "housing. Write inverted = true for "
                                 "each sensor that does not",
                                 suspects, evidence));
}

void refuse_if_reversal_fits(const Fit& fit) {
  const FitInput& input = fit.input();
  std::vector<SensorSet> slips{force_sensors(input)};
  if (input.runs.size() > 1) slips.push_back(input.runs.front().sensors);
  for (const std::size_t s : input.runs.front().sensors) slips.push_back({s});
  const SensorSet* best = nullptr;
  double least = fit.cost() - decisive;
  for (const SensorSet& slip : slips) {
    const Fit other = with_reversed(fit, slip);
    const double cost = other.cost() + decisive / 2 * pulling_supports(other).size();
    if (!fits(other) || cost >= least) continue;
    least = cost;
    best = &slip;
  }
  if (best != nullptr)
    refuse_reversed(input, *best, "the readings agree with the rotor's physics only when so turned");
}

void refuse_if_supports_pull(const Fit& fit) {
  const SensorSet pulling = pulling_supports(fit);
  if (pulling.empty()) return;
  // A heavy, soft base does pull. It is believed if the shaft's bending vouches for the sensors' signs.
  const auto is_ruled_out = [&](const SensorSet& slip) {
    return with_reversed(fit, slip).cost() > fit.cost() + decisive;
  };
  if (is_ruled_out(pulling) && std::ranges::all_of(pulling, [&](std::size_t s) { return is_ruled_out({s}); }))
    return;
  refuse_reversed(
      fit.input(), pulling,
      "the force goes with the motion at that bearing, where a support pushes back. A reversed probe there "
      "or its runout "
      "looks the same, as does a base above its own resonance, which a probe near mid-span would tell apart");
}

void refuse_if_slip_fits(const Fit& fit) {
  const Job& job = fit.input().job;
  if (job.runs.size() < 2) return;
  std::string best;
  double least = fit.cost() - decisive;
  for (const Slip& slip :
       likely_slips(job.planes, weights_in(job.runs.back()), weights_in(job.runs.rbegin()[1]))) {
    FitInput input = fit.input();
    input.runs.back().weights = slip.weights.cwiseProduct(unbalance_per_kg(input.setup));
    const Fit other(std::move(input));
    if (!fits(other) || other.cost() >= least) continue;
    least = other.cost();
    best = slip.description;
  }
  if (best.empty()) return;
  throw CannotAnswer(
      code::weight_misplaced,
      fmt::format("run {} is as it would be if {}: look at the rotor, and list each run's weights as "
                  "they really were. If they are right, check keyphase.angle and weight_angles",
                  in_quotes(job.runs.back().name), best));
}

[[noreturn]] void refuse_mismatch(const Fit& fit) {
  const FitInput& input = fit.input();
  std::string finding = "the readings contradict each other or the rotor file";
  std::string remedy =
      "check each sensor's channel, gain, position, direction and runout, and the rotor's sizes and masses";
  if (bends_wrongly(fit) && input.runs.size() == 1) {
    finding = fmt::format("for its support forces, the shaft bends far {} than the rotor file allows",
                          fit.doubts()(bending) > 0 ? "less" : "more");
    if (input.job.one_run.prior != Prior::rigid)
      remedy +=
          ". If only the shaft's stiffness is in doubt, as under shrunk-on discs, write prior = \"rigid\" "
          "under [one_run]";
  } else if (input.runs.size() > 1) {
    remedy += "; then each run's weights, the planes' radii and keyphase.angle";
  }
  throw CannotAnswer(
      code::model_mismatch,
      fmt::format("{}: {}. Trial runs (method \"influence\") need none of these", finding, remedy));
}

/// The share of the first run's vibration that is left, if `fit` is right, with `correction` in the planes.
double share_left(const Fit& fit, const ComplexVector& correction) {
  const ComplexMatrix effects = sensor_weights(fit.input().job).asDiagonal() * influence_of_sites(fit);
  const auto size_with = [&](const ComplexVector& weights) {
    ComplexVector unbalance = fit.unbalance();
    unbalance.head(weights.size()) += weights;
    return effects.lazyProduct(unbalance).norm();
  };
  return size_with(correction) / size_with(fit.input().runs.front().weights);
}

}  // namespace

ComplexVector error_from_gain(const Fit& fit, const ComplexVector& correction) {
  const Fit::Bending measured = fit.measured_bending();
  const double surprise =
      std::abs(measured.value) / std::hypot(measured.deviation, fit.input().job.one_run.bending_error);
  if (surprise < 1) return ComplexVector::Zero(fit.unbalance().size());
  const double gain = std::exp(measured.value);
  const Fit rival = with_scaled(fit, force_sensors(fit.input()), 1 / gain);
  if (rival.cost() > fit.cost() + decisive) return ComplexVector::Zero(fit.unbalance().size());
  const double left = share_left(rival, correction);
  if (left < most_left_by_gain) return std::min(surprise - 1, 1.0) * (rival.unbalance() - fit.unbalance());
  throw CannotAnswer(
      code::too_uncertain,
      fmt::format(
          "either the shaft is {0:.2f} times as stiff as in the rotor file, or the forces read {0:.2f} times "
          "what they should beside the motion, and then the weights would leave {1:.0f} % of the vibration. "
          "Check "
          "each sensor's gain and amplitude type. If they are right, correct the shaft's stiffness, "
          "take the run farther below the critical speed, or add a run with any known weight",
          gain, 100 * left));
}

void require_safe_if_shaft_bends(const Fit& fit, const ComplexVector& correction) {
  FitInput input = fit.input();
  input.bending_error = input.job.one_run.bending_error;
  const double left = share_left(Fit(std::move(input)), correction);
  if (left < most_left_by_bending) return;
  throw CannotAnswer(
      code::too_uncertain,
      fmt::format(
          "the shaft's bending shows unbalance outside the planes, and weights that cancel only its force "
          "and moment would leave {:.0f} % of the vibration: write prior = \"flexible\" under [one_run]",
          100 * left));
}

void require_consistent(const Fit& fit) {
  if (fit.cost() > decisive) refuse_if_reversal_fits(fit);
  if (!fits(fit)) refuse_if_slip_fits(fit);
  if (!fits(fit) || bends_wrongly(fit)) refuse_mismatch(fit);
  refuse_if_supports_pull(fit);
}

}  // namespace heavyspot::one_run
