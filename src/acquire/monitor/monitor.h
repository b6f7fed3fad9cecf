#pragma once

#include <map>
#include <memory>

#include "acquire/channel_map.h"
#include "acquire/monitor/excerpt.h"
#include "acquire/monitor/level_meter.h"
#include "acquire/monitor/tachometer.h"
#include "acquire/monitor/views.h"
#include "signal/tracking/speed_trend.h"

namespace heavyspot {

/// Keeps the monitor's numbers up to date as packets come, in bounded memory. It is for one thread at a time.
class Monitor {
 public:
  Monitor(std::shared_ptr<const ChannelMap> channels, Sense phase, std::optional<Speed> overspeed);

  /// `alarms` is kept outside, so that it outlasts a change of set-up.
  void push(const Packet& packet, Alarms& alarms);

  [[nodiscard]] const std::shared_ptr<const ChannelMap>& channels() const { return channels_; }
  [[nodiscard]] Sense phase() const { return phase_; }
  [[nodiscard]] Readings readings() const;
  /// Absent while a gap lies in what it would show. The view's channels must exist.
  [[nodiscard]] std::optional<Scope> scope(const ViewChoice& view) const;
  [[nodiscard]] Plots plots(const ViewChoice& view);

  /// Empties the Bode and polar plots and the waterfall.
  void clear_plots();
  /// Takes the displacement channels' present 1X as their runout. Throws if there is no speed or no such
  /// channel.
  void capture_slow_roll();
  void forget_slow_roll() { slow_roll_.reset(); }

 private:
  struct SlowRoll {
    Speed speed;
    std::vector<Phasor> vectors;
  };

  void check_alarms(Alarms& alarms) const;
  void add_waterfall_rows();
  [[nodiscard]] const Tachometer* tachometer() const;
  [[nodiscard]] std::optional<Speed> speed() const;
  [[nodiscard]] Phasor corrected(Phasor raw, std::size_t channel, Speed speed) const;
  [[nodiscard]] Phasor vector_now(std::size_t channel, Speed speed) const;
  [[nodiscard]] Polar shown(Phasor vector, std::size_t channel) const;
  [[nodiscard]] Spectrum shown(const Spectrum& spectrum, std::size_t channel, double top_hz,
                               std::size_t lines) const;
  [[nodiscard]] std::optional<OrbitView> orbit(const ViewChoice& view, const Excerpt& excerpt,
                                               const std::vector<double>& marks_s) const;

  std::shared_ptr<const ChannelMap> channels_;
  Sense phase_;
  std::optional<Speed> overspeed_;
  double rate_hz_;

  BlockWindow window_;
  std::map<std::size_t, Tachometer> tachometers_;  ///< By channel. The first tracks every channel.
  std::vector<LevelMeter> levels_;
  SpeedTrend trend_;
  std::optional<SlowRoll> slow_roll_;
  SpectrumAnalyser fine_;
  SpectrumAnalyser quick_;
  std::vector<Waterfall> waterfalls_;
  double last_row_s_ = 0;
};

}  // namespace heavyspot
