#include "acquire/monitor/monitor.h"

#include <algorithm>

#include "signal/channel_names.h"

namespace heavyspot {
namespace {

constexpr double seconds_kept = 10;
constexpr double spectrum_s = 1;
constexpr double waterfall_row_s = 0.5;
constexpr std::size_t waterfall_rows = 60;
constexpr double waterfall_top_hz = 2000;

/// The latest frames that fill an analyser. Its end is a frame behind, to see that no gap follows.
Excerpt newest_frames(const BlockWindow& window, std::size_t frames, double rate_hz) {
  const double end_s = window.newest_s() - 0.5 / rate_hz;
  return {window, end_s - frames / rate_hz, end_s};
}

std::size_t frames_in(double seconds, double rate_hz) {
  return static_cast<std::size_t>(std::max(seconds * rate_hz, 4.0));
}

}  // namespace

Monitor::Monitor(std::shared_ptr<const ChannelMap> channels, Sense phase, std::optional<Speed> overspeed)
    : channels_(std::move(channels)),
      phase_(phase),
      overspeed_(overspeed),
      rate_hz_(channels_->layout().rate_hz.value_or(1)),
      window_(rate_hz_),
      levels_(channels_->entries().size()),
      fine_(frames_in(spectrum_s, rate_hz_), rate_hz_),
      quick_(frames_in(waterfall_row_s, rate_hz_), rate_hz_),
      waterfalls_(levels_.size(), Waterfall(waterfall_rows, waterfall_top_hz)) {
  const Layout& layout = channels_->layout();
  for (std::size_t c = 0; c < levels_.size(); ++c) {
    const auto& options = channels_->entries()[c].keyphase;
    if (!options) continue;
    const auto tracked = tachometers_.empty() ? channels_except(layout, {}) : std::vector<std::size_t>();
    tachometers_.emplace(c, Tachometer({c, *options, tracked}, layout.channels[c].name, rate_hz_));
  }
  if (overspeed_ && tachometers_.empty())
    throw BadInput(code::missing_key, "an overspeed alarm needs a speed: mark one channel as the key-phase");
}

void Monitor::push(const Packet& packet, Alarms& alarms) {
  window_.push(packet.block);
  window_.forget_before(window_.newest_s() - seconds_kept);
  for (std::size_t c = 0; c < levels_.size(); ++c)
    levels_[c].push(packet.block->channel(c), window_.newest_s());
  for (auto& [channel, meter] : tachometers_) {
    for (const Turn& turn : meter.push(packet.block)) {
      if (&meter == tachometer()) trend_.add(turn);
    }
  }
  check_alarms(alarms);
  if (window_.newest_s() - last_row_s_ >= waterfall_row_s) add_waterfall_rows();
}

void Monitor::check_alarms(Alarms& alarms) const {
  for (std::size_t c = 0; c < levels_.size(); ++c) {
    const ChannelMap::Entry& entry = channels_->entries()[c];
    if (!entry.alarm) continue;
    alarms.check({Alarm::Kind::vibration, channels_->layout().channels[c].name, channels_->amplitude_label(c),
                  *entry.alarm, levels_[c].level(entry.detector)});
  }
  if (!overspeed_) return;
  // A speed that is lost may still be too high, so only a lower one ends the alarm.
  if (const auto now = speed())
    alarms.check({Alarm::Kind::overspeed, "", "rpm", rpm(*overspeed_), rpm(*now)});
}

void Monitor::add_waterfall_rows() {
  const Excerpt excerpt = newest_frames(window_, quick_.length(), rate_hz_);
  if (excerpt.empty()) return;
  last_row_s_ = window_.newest_s();
  for (std::size_t c = 0; c < waterfalls_.size(); ++c)
    waterfalls_[c].add({last_row_s_, speed(), quick_(excerpt.samples(c))});
}

const Tachometer* Monitor::tachometer() const {
  return tachometers_.empty() ? nullptr : &tachometers_.begin()->second;
}

std::optional<Speed> Monitor::speed() const {
  return tachometers_.empty() ? std::nullopt : tachometer()->speed();
}

Phasor Monitor::corrected(Phasor raw, std::size_t channel, Speed speed) const {
  return raw * chain_factor(channels_->layout().channels[channel].chain, speed);
}

Phasor Monitor::vector_now(std::size_t channel, Speed speed) const {
  return corrected(tachometer()->vector(channel).first, channel, speed);
}

Polar Monitor::shown(Phasor vector, std::size_t channel) const {
  return to_meter(vector, phase_, {.detector = channels_->entries()[channel].detector});
}

Spectrum Monitor::shown(const Spectrum& spectrum, std::size_t channel, double top_hz,
                        std::size_t lines) const {
  Spectrum peaks = peaks_up_to(spectrum, top_hz, lines);
  const double factor = shown(1.0, channel).size;
  for (double& amplitude : peaks.amplitudes) amplitude *= factor;
  return peaks;
}

Readings Monitor::readings() const {
  Readings readings{window_.newest_s(), speed(), "no channel is marked as the key-phase"};
  if (const Tachometer* meter = tachometer()) {
    readings.why_no_speed = meter->fault().value_or("");
    readings.doubts = meter->doubts();
  }
  for (std::size_t c = 0; c < levels_.size(); ++c) {
    ChannelReading& reading = readings.channels.emplace_back(
        ChannelReading{levels_[c].mean(), levels_[c].level(channels_->entries()[c].detector)});
    if (tachometers_.contains(c)) {
      reading.speed = tachometers_.at(c).speed();
    } else if (readings.speed) {
      const MeanVector vector = tachometer()->vector(c);
      reading.first = shown(corrected(vector.first, c, *readings.speed), c);
      reading.is_clipped = vector.clipped_share > 0.1 && vector.rms > 0;
    }
  }
  return readings;
}

Plots Monitor::plots(const ViewChoice& view) {
  constexpr std::size_t spectrum_lines = 1000;
  constexpr std::size_t waterfall_lines = 250;
  const std::size_t c = view.channel;
  Plots plots;
  if (const Excerpt excerpt = newest_frames(window_, fine_.length(), rate_hz_); !excerpt.empty())
    plots.spectrum = shown(fine_(excerpt.samples(c)), c, view.top_hz, spectrum_lines);
  for (const auto& [time_s, speed, spectrum] : waterfalls_[c].rows())
    plots.waterfall.push_back({time_s, speed, shown(spectrum, c, view.top_hz, waterfall_lines)});

  const Phasor runout = slow_roll_ ? slow_roll_->vectors[c] : 0;
  const auto point_of = [&](Speed speed, Phasor vector) {
    const Polar first = shown(vector - runout, c);
    return SweptVector{speed, {first.size, wrap_degrees(first.angle_deg + view.phase_shift_deg)}};
  };
  for (const auto& [band, point] : trend_.points())
    plots.bode.push_back(point_of(point.speed, corrected(point.vectors[c], c, point.speed)));
  if (const auto now = speed()) plots.now = point_of(*now, vector_now(c, *now));
  if (slow_roll_) plots.slow_roll = {slow_roll_->speed, shown(runout, c)};
  return plots;
}

void Monitor::clear_plots() {
  trend_.clear();
  for (Waterfall& waterfall : waterfalls_) waterfall.clear();
}

void Monitor::capture_slow_roll() {
  const std::optional<Speed> now = speed();
  if (!now)
    throw CannotAnswer(code::no_keyphase,
                       "there is no speed: turn the shaft slowly and steadily, and capture again");
  SlowRoll taken{*now, std::vector<Phasor>(levels_.size())};
  bool has_probe = false;
  for (std::size_t c = 0; c < levels_.size(); ++c) {
    if (!find_unit(channels_->layout().channels[c].unit, Dimension::length)) continue;
    taken.vectors[c] = vector_now(c, *now);
    has_probe = true;
  }
  if (!has_probe)
    throw CannotAnswer(code::not_enough_data,
                       "only a displacement probe sees runout, and no channel is in a unit of length");
  slow_roll_ = std::move(taken);
}

}  // namespace heavyspot
