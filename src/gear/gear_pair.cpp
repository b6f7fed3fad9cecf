#include "gear/gear_pair.h"

#include <cmath>

#include "core/errors.h"

namespace heavyspot::gear {

void fail_for_want_of(const std::string& what) { throw BadInput(code::missing_key, "needs " + what); }

double GearPair::pitch_diameter(std::size_t gear) const {
  if (gear == 0 && pinion_diameter) return *pinion_diameter;
  const std::string wanted = gear == 0 ? "diameter, or module and pinion_teeth" : "module and wheel_teeth";
  return needed(gears[gear].teeth, wanted) * needed(module, wanted) / std::cos(helix_angle);
}

double GearPair::pitch_line_velocity() const {
  if (velocity) return *velocity;
  const double speed = needed(pinion_speed, "speed, such as 10 m/s or the pinion's 1450 rpm");
  return speed * pitch_diameter(0) / 2;
}

double GearPair::tangential_force() const {
  if (torque) return 2 * *torque / pitch_diameter(0);
  return power ? *power / pitch_line_velocity() : needed(force, "torque, power or tangential_force");
}

}  // namespace heavyspot::gear
