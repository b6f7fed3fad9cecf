#pragma once

#include "balance/job.h"
#include "rotor/rig/rig.h"

namespace heavyspot {

/// A job with a rig's rotor, sensors and planes, and no runs yet.
[[nodiscard]] Job job_on(const Rig& rig, Method method);

/// Records a rig with these weights on, from `from_s` to the end of its stated time, as a sweep.
[[nodiscard]] Run swept_run(Rig rig, std::vector<Phasor> weights = {}, double from_s = 0);

/// Records a rig that runs at one speed for a stated time, with these weights on, and measures the recording.
[[nodiscard]] Run run_on(const Rig& rig, const ComplexVector& weights, std::string name);

}  // namespace heavyspot
