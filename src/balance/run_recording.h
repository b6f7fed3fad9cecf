#pragma once

#include <memory>
#include <string>
#include <vector>

#include "signal/calibration.h"

namespace heavyspot {

struct Track;
class Recording;

/// One recording of a run, against shaft angle. Copies share the data.
struct RunRecording {
  struct Input {
    std::size_t sensor = 0;   ///< Among the job's
    std::size_t channel = 0;  ///< In `samples`
    Calibration calibration;
  };

  std::string name;
  std::shared_ptr<const Track> track;
  std::vector<Input> inputs;                 ///< One for each channel of the track
  std::shared_ptr<const Recording> samples;  ///< Null unless the method needs them
  bool is_sweep = false;                     ///< If so, it gives the run no steady readings
};

}  // namespace heavyspot
