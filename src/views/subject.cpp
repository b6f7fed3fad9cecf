#include "views/subject.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"
#include "signal/keyphase/quality.h"
#include "signal/probe_pairs.h"
#include "signal/tracking/order_tracker.h"
#include "signal/tracking/sweep.h"

namespace heavyspot::views {
namespace {

constexpr Code keyphase_unused{"keyphase-unused"};

/// What a channel's numbers measure, if the file or the user says.
std::optional<Calibration> recorded_as(const Channel& channel, const SubjectOptions& options) {
  const std::optional<Unit> stated = likely_unit(channel);
  const bool is_volts = stated && stated->dimension == Dimension::voltage;
  const bool is_raw = !stated || is_volts || stated->dimension == Dimension::counts;
  if (!is_raw && (options.sensitivity || options.recorded_unit.value_or(*stated) != *stated)) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is already in {}: leave out --sensitivity and --recorded-unit, or choose "
                               "other channels with --channel",
                               in_quotes(channel.name), stated->symbol));
  }
  if (std::optional<Calibration> calibration = options.sensitivity) {
    if (is_volts) calibration->gain *= stated->in_si;
    return calibration;
  }
  const std::optional<Unit> unit = options.recorded_unit ? options.recorded_unit : stated;
  return unit ? std::optional(Calibration{*unit}) : std::nullopt;
}

Signal signal_of(const Layout& layout, std::size_t index, const SubjectOptions& options) {
  const Channel& channel = layout.channels[index];
  const std::optional<Calibration> recorded = recorded_as(channel, options);
  const Heading heading = split_heading(channel.name);
  Signal signal{index, std::string(heading.unit == channel.unit ? heading.name : channel.name), channel.unit,
                std::nullopt, with_chain(recorded.value_or(Calibration()), channel.chain)};
  if (options.unit && !derivatives_between(signal.calibration.unit.dimension, options.unit->dimension)) {
    throw BadInput(
        code::missing_unit,
        fmt::format("{} {}, so it cannot be shown in {}: give --sensitivity \"100 mV/g\" or "
                    "--recorded-unit, or choose other channels with --channel",
                    in_quotes(signal.name),
                    recorded ? fmt::format("is in {}", recorded->unit.symbol) : "has no known unit",
                    options.unit->symbol));
  }
  if (!recorded) return signal;
  signal.shown = options.unit.value_or(recorded->unit);
  signal.unit = signal.shown->symbol;
  return signal;
}

std::vector<std::size_t> pair_among(const Layout& layout, const std::vector<std::size_t>& channels,
                                    bool are_named) {
  if (are_named && channels.size() == 2 && channels[0] != channels[1]) return channels;
  for (const std::size_t channel : channels) {
    const auto partner = usual_partner(layout, channel);
    if (partner && (!are_named || channels.size() == 1))
      return {std::min(channel, *partner), std::max(channel, *partner)};
  }
  throw BadInput(
      code::missing_key,
      "this view needs two sensors at one place on the shaft, at an angle to each other: name them "
      "with --channel, given twice");
}

std::optional<std::size_t> keyphase_of(Subject& subject, const SubjectOptions& options) {
  const Layout& layout = subject.source->layout();
  subject.why_no_track = layout.rate_hz ? "leave out --keyphase none" : "give the sample rate with --rate";
  if (options.keyphase_channel && lower(*options.keyphase_channel) == "none") return std::nullopt;
  if (options.keyphase_channel) return find_channel(layout, *options.keyphase_channel);
  if (!layout.rate_hz) return std::nullopt;
  subject.why_no_track = "record a once-a-turn tach with the vibration, or name its channel with --keyphase";
  if (layout.channels.size() == 1) return std::nullopt;
  try {
    subject.progress("Looking for a key-phase", 0);
    return find_keyphase_channel(*subject.source, channels_except(layout, {}), options.keyphase);
  } catch (const Error& error) {
    if (error.code() != code::no_keyphase && error.code() != code::missing_key) throw;
    if (error.code() == code::missing_key) subject.warnings.push_back({keyphase_unused, error.what()});
    return std::nullopt;
  }
}

void track_subject(Subject& subject, const TrackOptions& wanted) {
  try {
    subject.track = track_orders(*subject.source, wanted, subject.progress);
  } catch (const CannotAnswer& fault) {
    subject.why_no_track = fault.what();
    subject.warnings.push_back({keyphase_unused, fault.what()});
    return;
  }
  const Track& track = *subject.track;
  subject.steady = find_steady_part(track, subject.given_speed);
  subject.is_sweep = is_sweep(track);
  append(subject.warnings,
         keyphase_warnings(track.marks, subject.source->layout().channels[wanted.keyphase_channel].name));
  for (std::size_t c = 0; c < subject.signals.size(); ++c) {
    if (subject.signals[c].index != wanted.keyphase_channel)
      append(subject.warnings, signal_warnings(track, c, subject.signals[c].name));
  }
}

}  // namespace

Phasor Signal::factor(double hz) const {
  const Unit to = shown.value_or(calibration.unit);
  return calibration_factor(calibration, to.dimension, {two_pi * hz}) / to.in_si;
}

int Signal::derivatives() const {
  return shown ? derivatives_between(calibration.unit.dimension, shown->dimension).value() : 0;
}

double Signal::gain() const {
  if (derivatives() == 0) return shown ? calibration.gain * calibration.unit.in_si / shown->in_si : 1;
  throw BadInput(
      code::bad_value,
      fmt::format("{} is in {}, and only a spectrum or a waterfall can turn that into {}: leave out "
                  "--unit",
                  in_quotes(name), calibration.unit.symbol, unit));
}

std::optional<Speed> Subject::speed_over(Span span) const {
  if (!track) return std::nullopt;
  const std::vector<TurnMark>& marks = track->marks.turns;
  const auto index_at = [&](double time_s) -> std::size_t {
    return std::ranges::upper_bound(marks, time_s, {}, &TurnMark::time_s) - marks.begin();
  };
  double turns = 0;
  double covered_s = 0;
  for (std::size_t m = std::max<std::size_t>(index_at(span.from_s), 1), last = index_at(span.to_s);
       m <= last && m < marks.size(); ++m) {
    if (!marks[m].follows_on) continue;
    const double within_s = std::min(marks[m].time_s, span.to_s) - std::max(marks[m - 1].time_s, span.from_s);
    covered_s += within_s;
    turns += within_s / (marks[m].time_s - marks[m - 1].time_s);
  }
  if (!(2 * covered_s > span.to_s - span.from_s)) return std::nullopt;
  return Speed{two_pi * turns / covered_s};
}

Span Subject::steady_span() const {
  if (!steady) return {};
  constexpr std::size_t most_turns_out = 8;  // A speed at the edge of the band strays out of it now and then.
  const std::vector<std::size_t>& turns = steady->turns;
  std::pair<std::size_t, std::size_t> longest;
  for (std::size_t first = 0, last = 0; last < turns.size(); ++last) {
    if (last > 0 && turns[last] - turns[last - 1] > most_turns_out) first = last;
    if (last - first > longest.second - longest.first) longest = {first, last};
  }
  const double turn_s = two_pi / steady->speed.si;
  return {track->turns[turns[longest.first]].time_s - 1.2 * turn_s,
          track->turns[turns[longest.second]].time_s + 1.2 * turn_s};
}

Span Subject::usual_span() const {
  const Span held = steady_span();
  const bool is_nearly_all = held.to_s - held.from_s > 0.85 * duration_s();
  return !steady || is_nearly_all || (!given_speed && (is_sweep || !steady->is_held)) ? Span() : held;
}

void Subject::require_track(std::string_view need) const {
  if (!track) throw CannotAnswer(code::no_keyphase, fmt::format("{}: {}", need, why_no_track));
}

Subject study(std::unique_ptr<BlockSource> source, const SubjectOptions& options, const Progress& progress) {
  Subject subject{.source = std::move(source), .progress = progress, .given_speed = options.speed};
  Layout layout = subject.source->layout();
  std::vector<std::size_t> channels;
  channels.reserve(options.channels.size());
  for (const std::string& name : options.channels) channels.push_back(find_channel(layout, name));
  layout.keyphase = keyphase_of(subject, options);
  if (channels.empty())
    channels = channels_except(layout, {layout.keyphase.value_or(layout.channels.size())});
  if (channels.empty())
    throw BadInput(code::bad_file, "the key-phase is the only channel: record a sensor with it");
  if (options.wants_pair) channels = pair_among(layout, channels, !options.channels.empty());
  for (const std::size_t index : channels) subject.signals.push_back(signal_of(layout, index, options));
  if (layout.keyphase && layout.rate_hz)
    track_subject(subject, {*layout.keyphase, options.keyphase, channels});
  return subject;
}

}  // namespace heavyspot::views
