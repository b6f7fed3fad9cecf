#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/errors.h"
#include "core/progress.h"
#include "signal/calibration.h"
#include "signal/keyphase/options.h"
#include "signal/tracking/vector_warnings.h"

namespace heavyspot::views {

namespace code {
using namespace heavyspot::code;
inline constexpr Code missing_unit{"missing-unit"};
}  // namespace code

/// A channel as it is shown.
struct Signal {
  std::size_t index = 0;  ///< In the source
  std::string name;
  std::string unit;           ///< For labels; empty if nobody said
  std::optional<Unit> shown;  ///< Absent for a unit that we do not know
  Calibration calibration;

  /// What a raw vector at `hz` is multiplied by.
  [[nodiscard]] Phasor factor(double hz) const;
  /// How many times the recorded motion is differentiated to give the one shown.
  [[nodiscard]] int derivatives() const;
  /// What a raw sample is multiplied by. Throws BadInput if it would have to be integrated.
  [[nodiscard]] double gain() const;
  [[nodiscard]] bool is(Dimension dimension) const { return shown && shown->dimension == dimension; }
};

struct Span {
  double from_s = 0;
  double to_s = HUGE_VAL;

  [[nodiscard]] double middle_s() const { return (from_s + to_s) / 2; }
};

struct SubjectOptions {
  std::vector<std::string> channels;            ///< All but the key-phase if empty
  std::optional<std::string> keyphase_channel;  ///< Found if absent; "none" for no search
  KeyphaseOptions keyphase;
  std::optional<Speed>
      speed;  ///< Which of several speeds to look at or, with no key-phase, what the speed was
  std::optional<Calibration> sensitivity;
  std::optional<Unit> recorded_unit;
  std::optional<Unit> unit;
  bool wants_pair = false;  ///< Two sensors at one station, found if `channels` is empty
};

/// A recording, with all that every view must know before it reads the samples.
struct Subject {
  std::unique_ptr<BlockSource> source;
  Progress progress;
  std::vector<Signal> signals;
  std::optional<Track> track;  ///< Of `signals`; absent with no usable key-phase
  std::string why_no_track;
  std::optional<SteadyPart> steady;  ///< With `track`
  bool is_sweep = false;
  std::optional<Speed> given_speed;
  Warnings warnings;

  /// 1 with no time base, so that times count samples.
  [[nodiscard]] double rate_hz() const { return source->layout().rate_hz.value_or(1); }
  [[nodiscard]] std::size_t frames() const { return source->layout().frames.value(); }
  /// The time that the samples fill, without gaps.
  [[nodiscard]] double duration_s() const { return frames() / rate_hz(); }
  /// That of the steady part, or else the one given.
  [[nodiscard]] std::optional<Speed> speed() const { return steady ? steady->speed : given_speed; }
  /// From the key-phase. Absent where no turn was tracked.
  [[nodiscard]] std::optional<Speed> speed_over(Span span) const;
  /// The longest stretch of the steady part; with no key-phase, all.
  [[nodiscard]] Span steady_span() const;
  /// What to average over: the steady stretch, unless that is nearly all or the record is a sweep.
  [[nodiscard]] Span usual_span() const;
  /// Throws `no-keyphase`, saying what it is needed for.
  void require_track(std::string_view need) const;
};

/// Chooses and calibrates the channels, and tracks them in one pass if there is a key-phase.
[[nodiscard]] Subject study(std::unique_ptr<BlockSource> source, const SubjectOptions& options,
                            const Progress& progress = {});

}  // namespace heavyspot::views
