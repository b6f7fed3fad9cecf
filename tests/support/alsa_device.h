#pragma once

#include <cstdlib>

#include "signal/recording.h"
#include "support/scratch_folder.h"

namespace heavyspot {

/// Gives PortAudio an ALSA device called "rig", which captures `recording` as fast as it is read.
inline void plug_in_device(const ScratchFolder& folder, const Recording& recording) {
  const std::size_t channels = recording.layout().channels.size();
  std::vector<float> frames(channels * recording.layout().frames.value_or(0));
  for (std::size_t c = 0; c < channels; ++c) {
    const std::vector<float> samples = recording.samples(c);
    for (std::size_t k = 0; k < samples.size(); ++k) frames[k * channels + c] = samples[k];
  }
  const std::string samples =
      folder.write("in.f32", {reinterpret_cast<const char*>(frames.data()), 4 * frames.size()});
  const std::string device = "pcm.rig { type file; slave.pcm { type null }; file \"/dev/null\"; infile \"" +
                             samples + "\"; format raw }\n";
  setenv("ALSA_CONFIG_PATH", folder.write("alsa.conf", "pcm.default { type null }\n" + device).c_str(), 1);
}

}  // namespace heavyspot
