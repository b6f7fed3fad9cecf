#include "formats/job_model.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/job_solve.h"
#include "formats/rotor_file.h"
#include "rotor/pickup.h"

namespace heavyspot {
namespace {

double read_error_angle(const TomlValue& value) {
  const double angle = value.angle();
  if (angle < 0 || angle > radians(30))
    value.fail(fmt::format("{} is not between 0 and 30 degrees", in_quotes(value.text())));
  return angle;
}

void read_calibration_errors(const TomlValue& table, CalibrationErrors& errors) {
  if (const auto value = table.find("gain")) errors.gain = value->as(parse_share);
  if (const auto value = table.find("mass")) errors.mass = value->as(parse_share);
  if (const auto value = table.find("phase")) errors.phase = read_error_angle(*value);
  if (const auto value = table.find("sensor_angle")) errors.sensor_angle = read_error_angle(*value);
}

}  // namespace

double parse_error_share(std::string_view typed) {
  if (typed == "0") return 0;
  if (!typed.ends_with('%')) {
    throw BadInput(code::bad_value,
                   fmt::format("write {} as a percentage, such as \"2 %\"", in_quotes(typed)));
  }
  const double percent = parse_number(trim(typed.substr(0, typed.size() - 1)));
  if (percent < 0 || percent > 50)
    throw BadInput(code::bad_value, fmt::format("{} is not between 0 and 50 %", in_quotes(typed)));
  return percent / 100;
}

void read_model(const TomlValue& file, Job& job) {
  if (const auto value = file.find("rotor")) job.rotor = std::make_shared<Rotor>(read_rotor(value->path()));
  if (const auto table = file.find("calibration")) read_calibration_errors(*table, job.calibration);
  const std::vector<TomlValue> sensors = file.list("sensor");
  for (std::size_t s = 0; s < sensors.size(); ++s) {
    if (const auto value = sensors[s].find("target"))
      job.sensors[s].target = value->choice<Target>(target_names);
  }
}

}  // namespace heavyspot
