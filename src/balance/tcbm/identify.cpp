#include "balance/tcbm/identify.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/model_based/real_modes.h"
#include "balance/sweep/swept_modes.h"
#include "core/statistics.h"
#include "core/text.h"
#include "rotor/speed_history.h"
#include "signal/recording.h"

namespace heavyspot::tcbm {
namespace {

using model_based::RealModes;

/// Modes up to this multiple of the top speed are used.
constexpr double mode_reach = 1.3;
constexpr std::size_t most_spans = 400;
/// A mode's force is read over the band of a resonance with this damping ratio.
constexpr double band_damping = 0.35;
/// The misfit compares so many stretches of the record, each long enough for ringing to average out.
constexpr std::size_t stretches = 16;

/// Takes frequency and damping from the resonance nearest to each mode, if it is not nearer to another.
std::vector<UsedMode> read_from_bode(const Job& job, const SweepVectors& sweep, RealModes& modes) {
  const std::vector<SweepVectors> legs =
      job.modes.from_bode && job.modes.typed.empty() ? legs_of(sweep) : std::vector<SweepVectors>();
  const std::vector<SweptMode> seen = legs.empty() ? std::vector<SweptMode>() : find_swept_modes(legs[0]);
  const Vector given = modes.speeds;
  std::vector<UsedMode> used;
  for (Index r = 0; r < given.size(); ++r) {
    std::string source = job.modes.typed.empty() ? "model" : "typed";
    double nearest = std::log(1.6);
    for (const SweptMode& mode : seen) {
      const Vector apart = (given / mode.speed).array().log().abs();
      if (apart(r) > std::min(nearest, apart.minCoeff())) continue;
      nearest = apart(r);
      modes.speeds(r) = mode.speed;
      modes.damping_ratios(r) = mode.damping_ratio;
      source = "bode";
    }
    used.push_back({{modes.speeds(r)}, modes.damping_ratios(r), source});
  }
  return used;
}

/// Through a turn: the cubic that meets the speeds at both marks.
Spin spin_between(const SweepPoint& from, const SweepPoint& to, double time_s) {
  const double period_s = to.time_s - from.time_s;
  const double u = (time_s - from.time_s) / period_s;
  const double bend = (from.speed * period_s - two_pi) * (1 - u) - (to.speed * period_s - two_pi) * u;
  return {two_pi * u + u * (1 - u) * bend, std::lerp(from.speed, to.speed, u),
          std::lerp(from.acceleration, to.acceleration, u)};
}

/// Turns the samples of one recording into the force on each mode.
class ForceIdentifier {
 public:
  ForceIdentifier(const Job& job, const model_based::Setup& setup, const RunRecording& recording,
                  const RealModes& modes)
      : job_(job), setup_(setup), recording_(recording), modes_(modes) {
    std::vector<Index> sensors;
    for (std::size_t c = 0; c < recording.inputs.size(); ++c) {
      const RunRecording::Input& input = recording.inputs[c];
      const Sensor& sensor = job.sensors[input.sensor];
      if (sensor.importance == 0 || sensor.scale.unit.dimension == Dimension::force) continue;
      channels_.push_back(c);
      sensors.push_back(static_cast<Index>(input.sensor));
      samples_.push_back(recording.samples->samples(input.channel));
    }
    if (sensors.empty())
      throw CannotAnswer(code::not_enough_data, "no sensor reads motion: add a displacement probe");
    to_modes_ = model_based::pseudo_inverse(modes.at_sensors(sensors, Eigen::all));
  }

  /// Twice a reading along its direction: a pair of probes then averages to r = x + iy, and a lone probe's
  /// backward image drops out of the fit.
  void start_turn(const Turn& turn) {
    factors_.resize(std::ssize(channels_));
    runouts_.resize(factors_.size());
    means_.resize(factors_.size());
    for (Index n = 0; n < factors_.size(); ++n) {
      const RunRecording::Input& input = recording_.inputs[channels_[n]];
      const Sensor& sensor = job_.sensors[input.sensor];
      factors_(n) = std::polar(2.0, setup_.pickups[input.sensor].direction) *
                    calibration_factor(input.calibration, Dimension::length, turn.speed);
      runouts_(n) =
          sensor.runout / calibration_factor(input.calibration, sensor.scale.unit.dimension, turn.speed);
      means_(n) = turn.channels[channels_[n]].mean;
    }
  }

  const ComplexVector& force_at(std::size_t frame, const Spin& spin) {
    const Phasor turned = std::polar(1.0, spin.angle);
    modal_.setZero(to_modes_.rows());
    for (Index n = 0; n < factors_.size(); ++n)
      modal_ +=
          to_modes_.col(n) * (factors_(n) * (samples_[n][frame] - means_(n) - (runouts_(n) * turned).real()));
    for (Index r = 0; r < modal_.size(); ++r)
      modal_(r) *= Phasor(square(modes_.speeds(r)) - square(spin.speed),
                          2 * modes_.damping_ratios(r) * modes_.speeds(r) * spin.speed);
    return modal_;
  }

 private:
  const Job& job_;
  const model_based::Setup& setup_;
  const RunRecording& recording_;
  const RealModes& modes_;
  Matrix to_modes_;
  std::vector<std::size_t> channels_;
  std::vector<std::vector<float>> samples_;
  ComplexVector factors_, runouts_, modal_;
  Vector means_;
};

void widen(ForceSpan& span, Phasor force) {
  span.least = {std::min(span.least[0], force.real()), std::min(span.least[1], force.imag())};
  span.most = {std::max(span.most[0], force.real()), std::max(span.most[1], force.imag())};
}

/// How far each mode's force is believed at a speed. Away from its critical a mode hardly moves, and what
/// the probes take for it is mostly other modes.
Vector belief_at(const RealModes& modes, double speed) {
  const Eigen::ArrayXd ratios = speed / modes.speeds.array();
  return ((1 - ratios.square()).square() + (2 * band_damping * ratios).square()).pow(-2);
}

/// The sums that fit u b to each mode's force F, with b = (Ω² − iα) e^{iθ}. A column is a stretch.
struct ForceSums {
  ComplexMatrix along;  ///< Σ b̄ F
  Matrix power;         ///< Σ |b|²

  [[nodiscard]] ComplexVector unbalance() const {
    return along.rowwise().sum().cwiseQuotient(power.rowwise().sum());
  }
  /// Of each mode, over the stretches.
  [[nodiscard]] Vector mean_square() const {
    return along.cwiseAbs2()
        .cwiseQuotient(power.cwiseMax(1e-300))
        .rowwise()
        .sum()
        .cwiseQuotient(power.rowwise().sum());
  }
};

/// Returns each plane's unbalance, and fills in the force histories and the misfit.
ComplexVector fit_forces(ForceIdentifier& identifier, const RealModes& modes, const RunRecording& recording,
                         const std::vector<SweepPoint>& turns, Findings& findings) {
  const std::vector<double> times_s = recording.samples->times_s();
  const Matrix to_planes = model_based::pseudo_inverse(modes.at_planes.transpose());
  ForceSums sums{ComplexMatrix::Zero(to_planes.cols(), stretches), Matrix::Zero(to_planes.cols(), stretches)};
  for (std::size_t k = 0; k + 1 < turns.size(); ++k) {
    if ((turns[k + 1].time_s - turns[k].time_s) * turns[k].speed > 1.7 * two_pi) continue;  // A gap
    identifier.start_turn(recording.track->turns[k]);
    if (findings.forces[0].size() * turns.size() <= k * most_spans) {
      for (auto& history : findings.forces)
        history.push_back({.time_s = turns[k].time_s,
                           .per_unbalance = std::hypot(square(turns[k].speed), turns[k].acceleration)});
    }
    const Vector belief = belief_at(modes, turns[k].speed);
    const auto stretch = static_cast<Index>(stretches * (turns[k].time_s - turns[0].time_s) /
                                            (turns.back().time_s - turns[0].time_s));
    for (auto time = std::ranges::lower_bound(times_s, turns[k].time_s);
         time != times_s.end() && *time < turns[k + 1].time_s; ++time) {
      const Spin spin = spin_between(turns[k], turns[k + 1], *time);
      const ComplexVector& force = identifier.force_at(time - times_s.begin(), spin);
      const Phasor unit = spin.unbalance_force();
      sums.along.col(stretch) += std::conj(unit) * belief.cwiseProduct(force);
      sums.power.col(stretch) += std::norm(unit) * belief;
      for (Index p = 0; p < to_planes.rows(); ++p)
        widen(findings.forces[p].back(), to_planes.row(p).transpose().cwiseProduct(force).sum());
    }
  }
  if (sums.along.isZero(0))
    throw CannotAnswer(
        code::not_enough_data,
        "the recording shows no motion of these modes: check the sensors, and record for longer");
  const ComplexVector unbalance = sums.unbalance();
  findings.misfit = std::sqrt(std::max(1 - unbalance.squaredNorm() / sums.mean_square().sum(), 0.0));
  return to_planes.lazyProduct(unbalance);
}

}  // namespace

Findings identify(const Job& job, Warnings& warnings) {
  const model_based::Setup setup = model_based::setup_of(job);
  const Run& run = job.runs.back();
  if (run.recordings.size() != 1) {
    throw BadInput(
        code::bad_value,
        fmt::format("run {}: method \"tcbm\" needs one recording of all sensors; \"run-up\" also takes "
                    "typed readings and separate recordings",
                    in_quotes(run.name)));
  }
  const RunRecording& recording = run.recordings[0];
  const Job compensated = with_slow_roll(job);
  const SweepVectors sweep = sweep_vectors(job, recording);
  RealModes modes = real_modes(job, setup, setup.rotor,
                               mode_reach * std::ranges::max(sweep.turns, {}, &SweepPoint::speed).speed);
  append(warnings, modes.warnings);
  Findings findings{read_from_bode(job, sweep, modes)};
  findings.forces.resize(job.planes.size());
  ForceIdentifier identifier(compensated, setup, recording, modes);
  const ComplexVector unbalance = fit_forces(identifier, modes, recording, sweep.turns, findings);
  for (Index p = 0; p < unbalance.size(); ++p) {
    const auto [position, per_kg] = setup.planes[p];
    findings.sizes.push_back(std::abs(unbalance(p)));
    findings.unbalances.push_back(model_based::unbalance_at(
        job, position, (unbalance(p) / per_kg - run.weights[p]) * std::abs(per_kg)));
  }
  return findings;
}

}  // namespace heavyspot::tcbm
