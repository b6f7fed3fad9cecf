#include "formats/job_solve.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/job_terms.h"

namespace heavyspot {
namespace {

struct TypedAmplitude {
  double value = 0;
  std::string unit;
  std::optional<Detector> detector;
};

TypedAmplitude split_amplitude(const std::string& typed) {
  const std::size_t end = std::min(typed.find_first_not_of("0123456789+-.,eE"), typed.size());
  TypedAmplitude amplitude{parse_number(end > 0 ? typed.substr(0, end) : typed),
                           std::string(trim(typed.substr(end)))};
  if (amplitude.value <= 0)
    throw BadInput(code::bad_value, fmt::format("{} must be more than zero", in_quotes(typed)));
  if (amplitude.unit.empty() || find_sensor_unit(amplitude.unit)) return amplitude;
  const std::size_t space = amplitude.unit.rfind(' ');
  if (space == std::string::npos) return amplitude;
  amplitude.detector = parse_detector(amplitude.unit.substr(space + 1));
  amplitude.unit.erase(space);
  return amplitude;
}

}  // namespace

double parse_share(std::string_view typed) {
  const double share =
      typed.ends_with('%') ? parse_number(typed.substr(0, typed.size() - 1)) / 100 : parse_number(typed);
  if (share < 0 || share > 0.5) {
    throw BadInput(
        code::bad_value,
        fmt::format("{} is not a share from 0 to a half: write it as \"2 %\" or 0.02", in_quotes(typed)));
  }
  return share;
}

double read_amplitude(const TomlValue& typed, const Scale& scale) {
  return typed.as([&](const std::string& text) {
    const auto [value, unit, detector] = split_amplitude(text);
    const Scale stated{unit.empty() ? scale.unit : parse_unit(unit, scale.unit.dimension),
                       detector.value_or(scale.detector)};
    return value * stated.in_si();
  });
}

VibrationLimits read_vibration_limits(const TomlValue& typed, const std::vector<Sensor>& sensors) {
  VibrationLimits limits(sensors.size());
  if (typed.is_table()) {
    const auto each = by_name(typed, names_of(sensors));
    for (std::size_t s = 0; s < sensors.size(); ++s) {
      if (each[s]) limits[s] = read_amplitude(*each[s], sensors[s].scale);
    }
  } else {
    const TypedAmplitude stated = typed.as(split_amplitude);
    const Sensor* first = nullptr;
    for (std::size_t s = 0; s < sensors.size(); ++s) {
      const Sensor& sensor = sensors[s];
      if (sensor.importance == 0 ||
          (!stated.unit.empty() && !find_unit(stated.unit, sensor.scale.unit.dimension)))
        continue;
      limits[s] = read_amplitude(typed, sensor.scale);
      if (first == nullptr) first = &sensor;
      if (first->scale.unit.dimension != sensor.scale.unit.dimension ||
          limits[first - sensors.data()] != limits[s]) {
        typed.fail(fmt::format("{} could be in {} or {}: write it in full, such as \"{} {}\"",
                               in_quotes(typed.text()), first->scale.label(), sensor.scale.label(),
                               stated.value, first->scale.label()));
      }
    }
  }
  if (std::ranges::count(limits, std::optional<double>()) == std::ssize(limits)) {
    typed.fail(fmt::format("this limits no sensor: give it in a sensor's unit, such as {}",
                           sensors.front().scale.label()));
  }
  return limits;
}

void read_solve_options(const TomlValue& file, Job& job) {
  if (job.method == Method::run_up) job.solve.objective = Objective::min_max;
  const auto table = file.find("solve");
  if (!table) return;
  if (const auto value = table->find("repeatability")) {
    job.repeatability.typed = job.repeatability.recorded = value->as(parse_share);
    if (job.repeatability.typed < 1e-6)
      value->fail("no reading repeats exactly: give a share above zero, such as \"1 %\"");
  }
  SolveOptions& options = job.solve;
  if (const auto value = table->find("objective"))
    options.objective = value->choice<Objective>(objective_names);
  for (const TomlValue& name : table->list("minimise"))
    options.minimise.push_back(name.index_in(names_of(job.sensors)));
  if (const auto value = table->find("limit")) {
    options.limits = read_vibration_limits(*value, job.sensors);
  } else if (options.objective == Objective::least_weight) {
    static_cast<void>(table->at("limit"));
  }
  if (options.objective == Objective::least_weight && !options.minimise.empty()) {
    table->at("minimise").fail("least-weight minimises the weights, not readings: remove this key");
  }
  if (const auto value = table->find("independence")) {
    options.independence = value->number();
    if (value->number() < 0 || value->number() > 1)
      value->fail(fmt::format("{} is not a share from 0 to 1", value->text()));
  }
  if (const auto value = table->find("static_couple")) {
    options.static_couple = value->boolean();
    if (options.static_couple && job.planes.size() != 2)
      value->fail("static and couple weights take exactly two planes");
  }
}

}  // namespace heavyspot
