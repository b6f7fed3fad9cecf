#include "formats/rig_file.h"

#include <fmt/core.h>

#include "core/text.h"
#include "formats/job_geometry.h"
#include "formats/job_planes.h"
#include "formats/job_sensors.h"
#include "formats/rotor_file.h"
#include "formats/rotor_options.h"
#include "formats/rotor_supports.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_rig_sensors = 256;

/// A share, from a number of per cent.
double read_percent(const TomlValue& table, std::string_view key, double most, double otherwise = 0) {
  const auto typed = table.find(key);
  if (!typed) return otherwise;
  const double percent = typed->number();
  if (percent < 0 || percent > most)
    typed->fail(fmt::format("{} is not from 0 to {} per cent", percent, most));
  return percent / 100;
}

RigKeyphase read_rig_keyphase(const TomlValue& table, const Terms& terms) {
  RigKeyphase keyphase;
  const KeyphaseOptions options = read_keyphase_options(table);
  if (const auto name = table.find("name")) keyphase.name = name->text();
  keyphase.angle = read_keyphase_angle(table, terms).value_or(0);
  keyphase.pulses_per_turn = options.pulses_per_turn;
  keyphase.falling = options.edge == Edge::falling;
  if (const auto height = table.find("height")) keyphase.height = height->positive_si(Dimension::voltage);
  keyphase.width = read_percent(table, "width_percent", 50, keyphase.width);
  keyphase.noise = read_not_negative(table, "noise", Dimension::voltage);
  keyphase.missing = read_percent(table, "missing_percent", 100);
  keyphase.stray = read_percent(table, "stray_percent", 100);
  return keyphase;
}

RigSensor read_rig_sensor(const TomlValue& table, std::string name, const Terms& terms, const Rotor& rotor) {
  const Scale scale = read_scale(table, terms);
  const Dimension reads = scale.unit.dimension;
  if (reads == Dimension::voltage || reads == Dimension::counts) {
    table.at("unit").fail(
        "the rig must know what the sensor measures: use um, mil, mm/s, in/s, g, m/s2 or N");
  }
  const auto direction = read_direction(table, terms);
  if (!direction) table.fail("say which way the sensor points: add angle or mounted", code::missing_key);
  RigSensor sensor{
      std::move(name), scale.unit, {read_position(table.at("position"), rotor), *direction, reads}};
  if (reads == Dimension::force) {
    static_cast<void>(at_place(table.place(), [&] { return supports_under(rotor, sensor.pickup.position); }));
  } else if (const auto target = table.find("target")) {
    sensor.pickup.target = target->choice<Target>(target_names);
  }
  sensor.noise = read_not_negative(table, "noise", reads);
  if (const auto offset = table.find("offset")) sensor.offset = offset->si(reads);
  if (const auto runout = table.find("runout")) sensor.runout = read_vibration_vector(*runout, scale, terms);
  if (const auto twice = table.find("second_order"))
    sensor.second_order = read_vibration_vector(*twice, scale, terms);
  return sensor;
}

BallBearing read_ball_bearing(const TomlValue& table, const Rotor& rotor) {
  BallBearing bearing{read_position(table.at("position"), rotor)};
  if (const auto balls = table.find("balls")) bearing.balls = static_cast<int>(balls->whole_number(3, 100));
  if (const auto clearance = table.find("clearance")) bearing.clearance = clearance->si(Dimension::length);
  if (const auto load = table.find("load")) bearing.load = load->positive_si(Dimension::force);
  bearing.cage_ratio = read_percent(table, "cage_percent", 100, bearing.cage_ratio);
  return bearing;
}

/// Planes and weights are written as in a job.
void read_rig_planes(const TomlValue& file, WeightAngles sense, Rig& rig) {
  if (!file.find("plane")) return;
  Job job{.conventions = {.weight_angles = sense}};
  read_planes(file, job);
  for (const TomlValue& table : file.list("plane")) {
    rig.planes.push_back({table.at("name").text(), read_position(table.at("position"), rig.rotor),
                          table.at("radius").positive_si(Dimension::length)});
  }
  Run fitted;
  read_weights(file, job, fitted);
  rig.weights = fitted.weights;
}

void read_rig_faults(const TomlValue& file, WeightAngles sense, Rig& rig) {
  const auto vector = [&](const TomlValue& typed, Dimension dimension) {
    return typed.as([&](std::string_view text) { return parse_rotor_vector(text, dimension, sense); });
  };
  for (const TomlValue& table : file.list("unbalance")) {
    rig.unbalances.push_back(
        {read_position(table.at("position"), rig.rotor), vector(table.at("amount"), Dimension::unbalance)});
  }
  if (const auto bow = file.find("bow")) rig.bow = vector(*bow, Dimension::length);
  for (const TomlValue& table : file.list("ball_bearing"))
    rig.ball_bearings.push_back(read_ball_bearing(table, rig.rotor));
}

void read_rig_run(const TomlValue& file, Rig& rig) {
  std::vector<SpeedHistory::Point> points;
  for (const TomlValue& point : file.at("speed").items()) points.push_back(point.as(parse_speed_point));
  rig.speed = at_place(file.at("speed").place(), [&] { return SpeedHistory(points); });
  if (const auto top = file.find("top_speed")) rig.top_speed = top->as(parse_running_speed);
  if (const auto ripple = file.find("ripple")) {
    static_cast<void>(ripple->at("percent"));
    rig.ripple = {read_percent(*ripple, "percent", 10),
                  ripple->at("frequency").positive_si(Dimension::frequency)};
  }
  if (const auto rate = file.find("rate")) rig.rate_hz = rate->as(parse_sample_rate);
  if (const auto duration = file.find("duration")) rig.duration = duration->as(parse_duration);
  if (const auto seed = file.find("seed")) rig.seed = seed->as(parse_seed);
}

double parse_up_to(std::string_view text, Dimension dimension, double most, std::string_view most_in_words) {
  const double value = parse_measure(text, dimension).si();
  if (value > 0 && value <= most) return value;
  throw BadInput(code::bad_value,
                 fmt::format("{} must be more than zero and at most {}", in_quotes(text), most_in_words));
}

}  // namespace

std::uint64_t parse_seed(std::string_view text) {
  const double seed = parse_number(text);
  if (seed >= 0 && seed <= 1e15 && seed == std::floor(seed)) return static_cast<std::uint64_t>(seed);
  throw BadInput(code::bad_value, fmt::format("{} is not a whole number from 0 to 10^15", in_quotes(text)));
}

double parse_duration(std::string_view text) { return parse_up_to(text, Dimension::time, 86'400, "a day"); }

double parse_sample_rate(std::string_view text) {
  return parse_up_to(text, Dimension::frequency, 1e7, "10 MHz");
}

void RigFile::fit(const std::vector<std::string>& typed) {
  if (rig.planes.empty())
    throw BadInput(code::missing_key, "the rig has nowhere to fit a weight: add a [[plane]]");
  rig.weights.assign(rig.planes.size(), 0);
  for (const std::string& text : typed) {
    const auto [plane, weight] = split_at_colon(text, "A: 1.15 g @ 0");
    rig.weights[choose(plane, names_of(rig.planes))] +=
        parse_rotor_vector(weight, Dimension::mass, weight_angles);
  }
}

RigFile read_rig_file(const Path& path) {
  const TomlValue file = TomlValue::read(path);
  file.check_format(1);
  if (file.find("shaft"))
    file.fail("this is a rotor file: write a rig file that names it, as examples/single-disc/rig.toml does");
  const Terms terms = read_terms(file);
  const auto title = file.find("title");
  RigFile read{title ? title->text() : path.filename().string(), require_weight_angles(terms, file)};
  Rig& rig = read.rig;
  rig.rotor = read_rotor(file.at("rotor").path());
  at_place(file.at("rotor").path().string(), [&] { require_stiffness(rig.rotor); });
  read_rig_run(file, rig);
  read_rig_faults(file, read.weight_angles, rig);
  read_rig_planes(file, read.weight_angles, rig);
  if (const auto keyphase = file.find("keyphase")) rig.keyphase = read_rig_keyphase(*keyphase, terms);
  const std::vector<TomlValue> sensors = read_tables(file, "sensor", most_rig_sensors);
  for (const std::string& name : read_names(sensors)) {
    const TomlValue& table = sensors[rig.sensors.size()];
    if (name == rig.keyphase.name) table.fail("the key-phase has this name too: give each its own");
    rig.sensors.push_back(read_rig_sensor(table, name, terms, rig.rotor));
  }
  file.reject_unknown_keys();
  return read;
}

}  // namespace heavyspot
