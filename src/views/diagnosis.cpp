#include "views/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "signal/broadband.h"
#include "views/signs.h"

namespace heavyspot::views {
namespace {

constexpr double least_turns_judged = 12;
constexpr double least_turns_unbroken = 7.5;

/// With no key-phase, the highest tone within 5 % of the speed given, as an order of that speed.
double first_order_place(const Spectra& spectra) {
  std::optional<Peak> highest;
  for (const Lines& row : spectra.rows) {
    for (const Peak& peak : row.peaks) {
      if (std::abs(peak.at - 1) < 0.05 && (!highest || peak.amplitude > highest->amplitude)) highest = peak;
    }
  }
  return highest ? highest->at : 1;
}

Likelihood likelihood_of(const std::vector<Sign>& signs) {
  if (std::ranges::count(signs, Sign::Weight::contradicts, &Sign::weight) > 0) return Likelihood::unlikely;
  // Most records are of one speed, so a resonance is allowed to go unchecked.
  const auto is_open = [](const Sign& sign) {
    return sign.weight == Sign::Weight::doubts ||
           (sign.weight == Sign::Weight::unknown && sign.test != "resonance");
  };
  return std::ranges::any_of(signs, is_open) ? Likelihood::possible : Likelihood::likely;
}

bool is_axial(const Signal& signal) { return lower(signal.name).find("axial") != std::string::npos; }

bool is_vibration(const Signal& signal) {
  return signal.is(Dimension::length) || signal.is(Dimension::velocity) || signal.is(Dimension::force);
}

/// Unbalance pulls across the shaft.
std::optional<Sign> axial_sign(const Subject& subject, const Diagnosis& diagnosis, std::size_t axial) {
  double radial = 0;
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    if (!is_axial(subject.signals[c]) && subject.signals[c].unit == subject.signals[axial].unit)
      radial = std::max(radial, diagnosis.signals[c].first_order);
  }
  const double share = radial > 0 ? diagnosis.signals[axial].first_order / radial : 0;
  if (!is_axial(subject.signals[axial]) || share < 0.5) return std::nullopt;
  return Sign{"axial", share, Sign::Weight::doubts,
              fmt::format("its 1X is {:.1f} times the highest radial one", share),
              "Strong axial 1X suggests misalignment, a bent shaft or a cocked bearing, unless the rotor is "
              "overhung."};
}

/// A sensor near a node, or a dead one, says little about what shakes the machine.
void judge_together(const Subject& subject, Diagnosis& diagnosis) {
  std::vector<Likelihood> counted;
  for (std::size_t c = 0; c < diagnosis.signals.size(); ++c) {
    SignalDiagnosis& own = diagnosis.signals[c];
    // A logger's file may also hold a temperature or a speed.
    own.counts = own.rms > 0 &&
                 (is_vibration(subject.signals[c]) || std::ranges::none_of(subject.signals, is_vibration));
    for (std::size_t other = 0; other < diagnosis.signals.size(); ++other) {
      if (subject.signals[other].unit == subject.signals[c].unit && !is_axial(subject.signals[other]) &&
          diagnosis.signals[other].rms > 3 * own.rms)
        own.counts = false;
    }
    if (own.counts) counted.push_back(own.unbalance);
  }
  if (counted.empty())
    throw CannotAnswer(code::not_enough_data,
                       "no channel moves at all: check the sensors' cables and supply");
  const auto [best, worst] = std::ranges::minmax(counted);
  diagnosis.unbalance = best == worst ? best : Likelihood::possible;
}

Bode sweep_in(const Subject& subject) {
  std::vector<Channel> channels;
  channels.reserve(subject.signals.size());
  for (const Signal& signal : subject.signals)
    channels.push_back(subject.source->layout().channels[signal.index]);
  return make_bode(*subject.track, std::move(channels), {});
}

}  // namespace

Diagnosis diagnose(Subject& subject, Background background) {
  if (!subject.given_speed) subject.require_track("a diagnosis needs --speed or, better, a key-phase");
  // In acceleration, high tones would hide the 1X that shakes the machine most.
  for (Signal& signal : subject.signals) {
    if (!signal.is(Dimension::acceleration)) continue;
    signal.shown = parse_unit("mm/s", Dimension::velocity);
    signal.unit = signal.shown->symbol;
  }
  const Speed speed = *subject.speed();
  const Span span = subject.steady_span();
  const double turns = subject.track ? (span.to_s - span.from_s) * speed.si / two_pi
                                     : subject.duration_s() * speed.si / two_pi;
  if (turns < least_turns_judged || (subject.steady && subject.steady->turns.size() < 4)) {
    throw CannotAnswer(
        code::not_enough_data,
        fmt::format("only {:.0f} turns in a row are at {:.0f} rpm: hold the running speed for 30 turns "
                    "or more, and give any run-up with --sweep",
                    std::floor(turns), rpm(speed)));
  }
  if (subject.rate_hz() * two_pi / speed.si < 4) {
    throw CannotAnswer(code::out_of_range,
                       fmt::format("{:.6g} samples a second are too few for {:.0f} rpm: check the "
                                   "speed, or record at a higher rate",
                                   subject.rate_hz(), rpm(speed)));
  }
  if (subject.track && !background.sweep) {
    const auto [slowest, fastest] = std::ranges::minmax(smoothed_speeds(*subject.track));
    try {
      if (fastest > 1.5 * slowest) background.sweep = sweep_in(subject);
    } catch (const CannotAnswer&) {
      // A start too brief to be a sweep leaves the resonance unknown.
    }
  }
  Diagnosis diagnosis{
      speed, spectra_of(subject, span,
                        {.in_orders = true, .overlap = 0.75, .least_top_hz = VelocityBand::usual_high_hz})};
  if (diagnosis.spectra.cut.step > 1 / least_turns_unbroken) {
    throw CannotAnswer(code::not_enough_data,
                       "gaps leave under 8 turns in a row, too few to tell the orders apart: record again");
  }
  const double first = subject.track ? 1 : first_order_place(diagnosis.spectra);
  diagnosis.speed.si *= first;
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    // Integrating raises the noise at low orders.
    const double lowest = subject.signals[c].derivatives() < 0 ? 0.3 : 0.1;
    const OrderLines orders{diagnosis.spectra.rows[c], diagnosis.spectra.cut.step, first,
                            subject.track ? 0 : 0.015, lowest};
    SignalDiagnosis own{orders.amplitude(1), orders.rms()};
    own.signs = {share_sign(orders), phase_sign(subject, c), harmonics_sign(orders),
                 other_tone_sign(orders, diagnosis.speed),
                 resonance_sign(subject, c, diagnosis.speed, background)};
    if (const auto runout = runout_sign(subject, c, own.first_order, background))
      own.signs.push_back(*runout);
    for (Sign& sign : own.signs) {
      if (sign.weight == Sign::Weight::supports) sign.advice.clear();
    }
    diagnosis.signals.push_back(std::move(own));
  }
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    SignalDiagnosis& own = diagnosis.signals[c];
    if (const auto axial = axial_sign(subject, diagnosis, c)) own.signs.push_back(*axial);
    own.unbalance = likelihood_of(own.signs);
  }
  judge_together(subject, diagnosis);
  return diagnosis;
}

}  // namespace heavyspot::views
