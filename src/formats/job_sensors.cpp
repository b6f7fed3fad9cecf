#include "formats/job_sensors.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/job_geometry.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_sensors = 1000;

Sensor read_sensor(const TomlValue& table, std::string name, const Terms& terms) {
  Sensor sensor{.name = std::move(name),
                .scale = read_scale(table, terms),
                .detector_is_stated = terms.detector || table.find("amplitude"),
                .direction = read_direction(table, terms)};
  if (const auto value = table.find("position")) sensor.position = value->as(parse<Length>);
  if (const auto value = table.find("runout"))
    sensor.runout = read_vibration_vector(*value, sensor.scale, terms);
  sensor.runout_is_typed = sensor.runout != 0.0;
  if (const auto value = table.find("importance")) {
    sensor.importance = value->number();
    if (sensor.importance < 0) value->fail("importance cannot be negative: 0 ignores the sensor");
  }
  return sensor;
}

SensorInput read_input(const TomlValue& table, const Sensor& sensor) {
  SensorInput input{.calibration{.unit = sensor.scale.unit}, .place = table.place()};
  Calibration& calibration = input.calibration;
  if (const auto value = table.find("channel")) input.channel = value->text();

  const auto sensitivity = table.find("sensitivity");
  const auto recorded_unit = table.find("recorded_unit");
  const auto gain = table.find("gain");
  if (sensitivity && recorded_unit)
    recorded_unit->fail("the sensitivity already gives the unit: remove this");
  if (sensitivity) calibration = sensitivity->as(parse_sensitivity);
  if (recorded_unit) calibration.unit = recorded_unit->as(parse_sensor_unit);
  if (gain) calibration.gain *= gain->number();
  if (calibration.gain == 0)
    gain->fail("a gain of 0 leaves no signal: set importance = 0 to ignore the sensor");
  if (!derivatives_between(calibration.unit.dimension, sensor.scale.unit.dimension)) {
    table.fail(fmt::format("{} cannot be turned into {}: check the sensor's unit", calibration.unit.symbol,
                           sensor.scale.unit.symbol));
  }
  input.expects_volts = sensitivity.has_value();
  input.is_calibrated = sensitivity || recorded_unit || gain;

  if (const auto value = table.find("offset")) calibration.offset = value->number();
  if (const auto value = table.find("delay")) calibration.delay_s = value->si(Dimension::time);
  if (const auto value = table.find("highpass")) {
    calibration.highpass_hz = value->si(Dimension::frequency);
    if (calibration.highpass_hz < 0) value->fail("a corner frequency cannot be negative");
  }
  return input;
}

}  // namespace

Calibration parse_sensitivity(std::string_view typed) {
  const std::size_t slash = typed.find('/');
  if (slash == std::string_view::npos) {
    throw BadInput(code::bad_value,
                   fmt::format("{} is not a sensitivity, such as \"100 mV/g\"", in_quotes(typed)));
  }
  const double volts = parse_measure(typed.substr(0, slash), Dimension::voltage).si();
  if (volts == 0) throw BadInput(code::bad_value, "a sensitivity cannot be zero");
  std::string unit(typed.substr(slash + 1));
  std::erase_if(unit, [](char c) { return c == '(' || c == ')'; });
  return {.unit = parse_sensor_unit(unit), .gain = 1 / volts};
}

KeyphaseOptions read_keyphase_options(const TomlValue& table) {
  KeyphaseOptions options;
  if (const auto value = table.find("edge")) options.edge = value->choice<Edge>(edge_names);
  if (const auto value = table.find("inverted"); value && value->boolean()) {
    options.edge = opposite(options.edge);
  }
  if (const auto value = table.find("pulses_per_turn")) {
    options.pulses_per_turn = static_cast<int>(value->whole_number(1, KeyphaseOptions::most_pulses_per_turn));
  }
  return options;
}

void read_sensors(const TomlValue& file, const Terms& terms, JobFile& into) {
  const auto tables = read_tables(file, "sensor", most_sensors);
  const auto names = read_names(tables);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    into.job.sensors.push_back(read_sensor(tables[i], names[i], terms));
    into.inputs.push_back(read_input(tables[i], into.job.sensors.back()));
  }
  into.job.geometry.view = terms.view;
  if (const auto keyphase = file.find("keyphase")) {
    if (const auto value = keyphase->find("channel")) into.keyphase.channel = value->text();
    into.keyphase.options = read_keyphase_options(*keyphase);
    into.job.geometry.keyphase_angle = read_keyphase_angle(*keyphase, terms);
  }
}

}  // namespace heavyspot
