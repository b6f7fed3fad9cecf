#pragma once

#include <optional>
#include <string>
#include <vector>

#include "acquire/monitor/alarms.h"
#include "core/conventions.h"
#include "core/errors.h"
#include "signal/waterfall.h"
#include "signal/waveform.h"

// What the monitor shows. Values are in each channel's own unit, amplitudes of its own type, and phases in
// the set-up's sense.
namespace heavyspot {

struct ChannelReading {
  double mean = 0;
  double overall = 0;
  std::optional<Polar> first;  ///< 1X; absent with no speed, and for a key-phase
  bool is_clipped = false;
  std::optional<Speed> speed;  ///< For a key-phase
};

struct Readings {
  double time_s = 0;
  std::optional<Speed> speed;
  std::string why_no_speed;
  std::vector<ChannelReading> channels;
  Warnings doubts;
};

struct OrbitView {
  std::size_t partner = 0;
  bool directions_are_known = false;  ///< If not, the two are taken as x and y
  std::vector<Phasor> path;
  std::vector<Phasor> marks;        ///< Where the shaft was at each key-phase mark
  std::vector<Phasor> first_order;  ///< From the mark, once round
};

/// The last few turns, from a mark, or the last half second if there are no marks. Times count from its
/// start.
struct Scope {
  Trace waveform;
  std::optional<Trace> keyphase;
  std::optional<double> threshold;
  std::vector<double> marks_s;
  std::optional<OrbitView> orbit;
};

struct SweptVector {
  Speed speed;
  Polar first;
};

struct Plots {
  Spectrum spectrum;
  std::vector<Waterfall::Row> waterfall;
  std::vector<SweptVector> bode;   ///< Less the slow roll, and shifted
  std::optional<SweptVector> now;  ///< The same, of the latest turns
  std::optional<SweptVector> slow_roll;
};

/// What one page is looking at.
struct ViewChoice {
  std::size_t channel = 0;
  std::optional<std::size_t> partner;  ///< For the orbit; if absent, the nearest channel that suits
  double top_hz = 500;
  double phase_shift_deg = 0;  ///< Added to the phases of the Bode and polar plots
};

}  // namespace heavyspot
