#include "rotor/rig/virtual_rig.h"

#include <fmt/core.h>

#include <utility>

#include "core/statistics.h"
#include "rotor/modes.h"
#include "rotor/rig/machine.h"
#include "rotor/rig/pulse_train.h"

namespace heavyspot {
namespace {

RotorModel model_of_rig(const Rig& rig) {
  const double needed_hz =
      least_samples_a_pulse * rig.keyphase.pulses_per_turn * rig.speed.top_speed() / two_pi;
  if (rig.rate_hz < needed_hz * (1 - 1e-9)) {
    throw BadInput(code::bad_value,
                   fmt::format("a rate of {:g} Hz cannot draw the key-phase pulses at {:.0f} "
                               "rpm: use {:.0f} Hz or more",
                               rig.rate_hz, rpm({rig.speed.top_speed()}), std::ceil(needed_hz)));
  }
  MeshOptions mesh{.top_frequency = 1.5 * rig.fastest(), .stations = positions_of(rig.unbalances)};
  for (const RigPlane& plane : rig.planes) mesh.stations.push_back(plane.position);
  return {rig.rotor, mesh};
}

Layout layout_of_rig(const Rig& rig) {
  Layout layout{{{rig.keyphase.name, "V"}}, rig.rate_hz};
  for (const RigSensor& sensor : rig.sensors)
    layout.channels.push_back({sensor.name, std::string(sensor.unit.symbol), sensor.pickup.direction});
  if (rig.duration)
    layout.frames = static_cast<std::size_t>(std::max(std::round(*rig.duration * rig.rate_hz), 1.0));
  return layout;
}

/// Lagrange's cubic through points at −1, 0, 1 and 2.
Eigen::Vector4f cubic_weights(double at) {
  const auto t = static_cast<float>(at);
  return {-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2, -(t + 1) * t * (t - 2) / 2,
          (t + 1) * t * (t - 1) / 6};
}

template <class Columns, class Column>
void push_column(Columns& columns, const Column& newest) {
  for (Index j = 1; j < columns.cols(); ++j) columns.col(j - 1) = columns.col(j);
  columns.col(columns.cols() - 1) = newest;
}

}  // namespace

/// Samples a running machine at the rig's rate, and adds each sensor's faults.
class VirtualRig::Recorder {
 public:
  Recorder(const Rig& rig, const RotorModel& model)
      : rig_(rig),
        machine_(rig, model),
        raw_(Eigen::MatrixX3d::Zero(std::ssize(rig.sensors), 3)),
        smooth_(Eigen::MatrixX4f::Zero(raw_.rows(), 4)) {}

  [[nodiscard]] RunningMachine& machine() { return machine_; }
  [[nodiscard]] std::size_t frames_done() const { return frames_done_; }

  [[nodiscard]] BlockPtr record(std::size_t frames) {
    auto block = std::make_shared<Block>(rig_.sensors.size() + 1, frames);
    const Dice faults(rig_.seed, 1);
    Eigen::MatrixXf readings(smooth_.rows(), frames);
    for (std::size_t k = 0; k < frames; ++k) {
      const double time = static_cast<double>(frames_done_ + k) / rig_.rate_hz;
      const double steps = time / machine_.step();
      const auto before = static_cast<long>(steps);
      while (machine_.steps() < before + 3) take_step();
      readings.col(k) = smooth_.lazyProduct(cubic_weights(steps - before));
      block->channel(0)[k] =
          static_cast<float>(pulse_voltage(rig_.keyphase, machine_.spin_at(time), rig_.rate_hz, faults));
    }
    if (!readings.allFinite()) {
      throw CannotAnswer(code::unstable,
                         "the rig's motion grew without bound: give its bearings more damping");
    }
    add_noise(*block, 0, rig_.keyphase.noise);
    for (std::size_t i = 0; i < rig_.sensors.size(); ++i) {
      Eigen::VectorXf::Map(block->channel(i + 1).data(), frames) = readings.row(i);
      add_noise(*block, i + 1, rig_.sensors[i].noise / rig_.sensors[i].unit.in_si);
    }
    frames_done_ += frames;
    return block;
  }

 private:
  /// The trapezoidal rule lets modes too fast for its step ring at half its rate. Weights of 1, 2, 1 remove
  /// that, and their loss at the running speed is made up.
  void take_step() {
    machine_.advance();
    push_column(raw_, machine_.readings());
    const Spin spin = machine_.spin_at((machine_.steps() - 1) * machine_.step());
    Vector values =
        raw_ * Eigen::Vector3d(1, 2, 1) / (4 * square(std::cos(spin.speed * machine_.step() / 2)));
    const Phasor once = std::polar(1.0, spin.angle);
    for (Index i = 0; i < values.size(); ++i) {
      const RigSensor& sensor = rig_.sensors[i];
      values[i] += sensor.offset + ((sensor.runout + sensor.second_order * once) * once).real();
      values[i] /= sensor.unit.in_si;
    }
    push_column(smooth_, values.cast<float>());
  }

  void add_noise(Block& block, std::size_t channel, double rms) const {
    if (rms == 0) return;
    const Dice dice(rig_.seed, 2 + channel);
    std::uint64_t frame = frames_done_;
    for (float& sample : block.channel(channel)) sample += static_cast<float>(rms) * dice.bell(frame++);
  }

  const Rig& rig_;
  RunningMachine machine_;
  Eigen::MatrixX3d raw_;     ///< The readings of the last three steps
  Eigen::MatrixX4f smooth_;  ///< In each channel's unit, at the four steps before the last
  std::size_t frames_done_ = 0;
};

VirtualRig::VirtualRig(Rig rig)
    : rig_(std::move(rig)),
      model_(model_of_rig(rig_)),
      layout_(layout_of_rig(rig_)),
      warnings_(check_tables(rig_.rotor, rig_.speed.least_speed(), rig_.fastest())) {
  for (const Warning& instability : check_stability(model_, rig_.speed.least_speed(), rig_.fastest())) {
    throw CannotAnswer(instability.code, instability.message);
  }
  recorder_ = std::make_unique<Recorder>(rig_, model_);
}

VirtualRig::~VirtualRig() = default;

void VirtualRig::rewind() {
  recorder_ = std::make_unique<Recorder>(rig_, model_);
  const std::scoped_lock lock(changes_mutex_);
  new_weights_.reset();
  new_speed_.reset();
}

BlockPtr VirtualRig::next() {
  auto frames = static_cast<std::size_t>(std::clamp(rig_.rate_hz / 50, 8.0, 4096.0));
  if (layout_.frames) frames = std::min(frames, *layout_.frames - recorder_->frames_done());
  if (frames == 0) return nullptr;
  apply_changes();
  return recorder_->record(frames);
}

void VirtualRig::apply_changes() {
  const std::scoped_lock lock(changes_mutex_);
  if (const auto weights = std::exchange(new_weights_, std::nullopt)) recorder_->machine().fit(*weights);
  if (const auto ramp = std::exchange(new_speed_, std::nullopt))
    recorder_->machine().go_to_speed(ramp->speed, ramp->time);
}

void VirtualRig::set_weights(std::vector<Phasor> weights) {
  if (weights.size() != rig_.planes.size()) {
    throw BadInput(code::bad_value,
                   fmt::format("the rig has {} planes, and {} weights were given: give one for each",
                               rig_.planes.size(), weights.size()));
  }
  const std::scoped_lock lock(changes_mutex_);
  new_weights_ = std::move(weights);
}

void VirtualRig::set_speed(double speed, double seconds) {
  if (!(speed >= 0 && speed <= rig_.fastest() * (1 + 1e-9) && seconds > 0)) {
    throw BadInput(code::bad_value,
                   fmt::format("the rig cannot reach {:.0f} rpm in {:g} s: it runs from 0 to its "
                               "top_speed of {:.0f} rpm, and needs some time",
                               rpm({speed}), seconds, rpm({rig_.fastest()})));
  }
  const std::scoped_lock lock(changes_mutex_);
  new_speed_ = {seconds, speed};
}

}  // namespace heavyspot
