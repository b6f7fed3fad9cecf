#pragma once

#include <memory>
#include <mutex>

#include "formats/rig_file.h"
#include "rotor/rig/virtual_rig.h"

namespace heavyspot {

/// The hands on a running virtual rig. Any thread may use them.
class RigControls {
 public:
  RigControls(std::shared_ptr<VirtualRig> rig, RigFile file);

  /// Its planes, top speed and sense of angles, and the weights that it carries now.
  [[nodiscard]] RigFile state() const;
  /// The speed that it holds or is going to.
  [[nodiscard]] Speed target() const;

  /// All that is on the rotor beyond as found: kg in each plane, with rotation.
  void fit(const std::vector<Phasor>& weights);
  /// The same from texts such as "A: 1.15 g @ 0", by default in the rig's own sense of angles.
  void fit(const std::vector<std::string>& typed, std::optional<WeightAngles> sense = {});
  void go_to(Speed speed, double seconds);

 private:
  std::shared_ptr<VirtualRig> rig_;
  mutable std::mutex mutex_;
  RigFile file_;
  Speed target_;
};

}  // namespace heavyspot
