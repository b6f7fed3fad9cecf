#pragma once

#include "formats/job_file.h"
#include "formats/job_terms.h"

namespace heavyspot {

/// From "100 mV/g": the unit that the sensor measures, and how many of it make a volt.
[[nodiscard]] Calibration parse_sensitivity(std::string_view typed);

/// A [keyphase] table's `edge`, `inverted` and `pulses_per_turn`.
[[nodiscard]] KeyphaseOptions read_keyphase_options(const TomlValue& table);

/// Fills in the job's sensors and their inputs from [[sensor]], and the key-phase from [keyphase].
void read_sensors(const TomlValue& file, const Terms& terms, JobFile& into);

}  // namespace heavyspot
