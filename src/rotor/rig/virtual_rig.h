#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "rotor/rig/rig.h"
#include "signal/block_source.h"

namespace heavyspot {

/// What an acquisition system would record from a rig: the key-phase, then each sensor. The same rig gives
/// the same samples. One thread reads it, while any other may change its weights and speed.
class VirtualRig : public BlockSource {
 public:
  /// Throws BadInput for a rig that cannot be simulated, and CannotAnswer for an unstable rotor.
  explicit VirtualRig(Rig rig);
  ~VirtualRig() override;

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  /// A block lasts about a fiftieth of a second, so that changes are soon felt.
  [[nodiscard]] BlockPtr next() override;
  /// Also forgets every change.
  void rewind() override;

  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  /// All that is on the rotor beyond as found, in kg for each plane, from the next block on.
  void set_weights(std::vector<Phasor> weights);
  /// Replaces the rest of the speed history by a ramp to `speed`, which may be up to the rig's fastest.
  void set_speed(double speed, double seconds);

 private:
  class Recorder;
  void apply_changes();

  Rig rig_;
  RotorModel model_;
  Layout layout_;
  Warnings warnings_;
  std::unique_ptr<Recorder> recorder_;

  std::mutex changes_mutex_;
  std::optional<std::vector<Phasor>> new_weights_;
  std::optional<SpeedHistory::Point> new_speed_;  ///< Its time is how long the ramp lasts
};

}  // namespace heavyspot
