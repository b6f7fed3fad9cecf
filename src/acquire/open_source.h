#pragma once

#include "acquire/loopback.h"
#include "acquire/setup.h"
#include "formats/rig_file.h"
#include "rotor/rig/virtual_rig.h"

namespace heavyspot {

struct OpenSource {
  std::unique_ptr<LiveSource> source;
  Layout layout;  ///< The source's, with the key-phase of a replay or the rig named
  std::string title;
  std::optional<Loopback> loopback;  ///< Of this very device at this rate
  std::shared_ptr<VirtualRig> rig;   ///< Null unless the source is the rig
  std::optional<RigFile> rig_file;
  Warnings warnings;
};

/// Throws `no-source`, or the error of the file that it names, if the set-up's source cannot be opened.
[[nodiscard]] OpenSource open_source(const LiveSetup& setup);

}  // namespace heavyspot
