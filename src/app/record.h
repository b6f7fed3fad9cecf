#pragma once

#include <functional>
#include <optional>

#include "acquire/setup.h"
#include "core/progress.h"
#include "report/acquisition_report.h"

namespace heavyspot {

[[nodiscard]] Devices find_devices();

/// Records until the request's time is up, the source ends or `should_stop`, which is asked many times a
/// second with the seconds so far. If the disk or the source fails it throws, and the file keeps what was
/// written.
[[nodiscard]] Recorded record_live(const LiveSetup& setup, const RecordRequest& request,
                                   const std::function<bool(double seconds)>& should_stop);

/// Plays the loop-back signal for ten seconds, so that its level can be read with a meter.
void play_loopback_signal(const LiveSetup& setup, const Progress& progress = {});

/// Calibrates the set-up's audio inputs with a signal of `level_v` rms, and writes the result to `file`. What
/// that file knew of other inputs of the device is kept.
[[nodiscard]] Loopback calibrate_inputs(const LiveSetup& setup, double level_v, const Path& file,
                                        const Progress& progress = {});

}  // namespace heavyspot
