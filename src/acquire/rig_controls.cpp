#include "acquire/rig_controls.h"

namespace heavyspot {

RigControls::RigControls(std::shared_ptr<VirtualRig> rig, RigFile file)
    : rig_(std::move(rig)), file_(std::move(file)), target_{file_.rig.speed.points().back().speed} {
  file_.rig.weights.resize(file_.rig.planes.size());
}

RigFile RigControls::state() const {
  const std::scoped_lock lock(mutex_);
  return file_;
}

Speed RigControls::target() const {
  const std::scoped_lock lock(mutex_);
  return target_;
}

void RigControls::fit(const std::vector<Phasor>& weights) {
  const std::scoped_lock lock(mutex_);
  rig_->set_weights(weights);
  file_.rig.weights = weights;
}

void RigControls::fit(const std::vector<std::string>& typed, std::optional<WeightAngles> sense) {
  RigFile file = state();
  file.weight_angles = sense.value_or(file.weight_angles);
  file.fit(typed);
  fit(file.rig.weights);
}

void RigControls::go_to(Speed speed, double seconds) {
  const std::scoped_lock lock(mutex_);
  rig_->set_speed(speed.si, seconds);
  target_ = speed;
}

}  // namespace heavyspot
