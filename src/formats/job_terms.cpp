#include "formats/job_terms.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot {
namespace {

Rotation parse_rotation(std::string_view word) {
  const std::size_t index = choose(word, {"cw", "ccw", "clockwise", "anticlockwise", "counterclockwise"});
  return index == 0 || index == 2 ? Rotation::clockwise : Rotation::anticlockwise;
}

/// In the scale's unit.
double parse_amplitude(const std::string& typed, const Scale& scale) {
  const bool bare = typed.find_first_not_of("0123456789+-.,eE") == std::string::npos;
  const double amplitude =
      bare ? parse_number(typed) : parse_measure(typed, scale.unit.dimension).si() / scale.unit.in_si;
  if (amplitude < 0)
    throw BadInput(code::bad_value, fmt::format("the amplitude {} is negative", in_quotes(typed)));
  return amplitude;
}

}  // namespace

Terms read_terms(const TomlValue& file) {
  Terms terms;
  const auto table = file.find("conventions");
  if (!table) return terms;
  if (const auto value = table->find("weight_angles"))
    terms.weight_angles = value->choice<WeightAngles>(weight_angle_names);
  if (const auto value = table->find("phase")) terms.phase = value->choice<Sense>(sense_names);
  if (const auto value = table->find("amplitude")) terms.detector = value->as(parse_detector);
  const auto rotation = table->find("rotation");
  const auto viewed_from = table->find("viewed_from");
  if (rotation.has_value() != viewed_from.has_value()) {
    table->fail("give rotation and viewed_from together, such as \"cw\" and \"drive end\"",
                code::missing_convention);
  }
  if (rotation) terms.view = {rotation->as(parse_rotation), viewed_from->text()};
  table->reject_unknown_keys();  // A misspelt convention is better named than reported missing.
  return terms;
}

WeightAngles require_weight_angles(const Terms& terms, const TomlValue& needed_by) {
  if (terms.weight_angles) return *terms.weight_angles;
  needed_by.fail(
      "say which way weight angles are counted from the mark, as a wrong guess would mirror the correction: "
      "under [conventions] write weight_angles = \"against-rotation\" or \"with-rotation\"",
      code::missing_convention);
}

Sense require_phase(const Terms& terms, const TomlValue& needed_by) {
  if (terms.phase) return *terms.phase;
  needed_by.fail(
      "say what the instrument's phase means, as a wrong guess would mirror the correction: under "
      "[conventions] write phase = \"lag\" or \"lead\"",
      code::missing_convention);
}

Reading read_vibration(const TomlValue& typed, const Scale& scale, const Terms& terms) {
  const VectorText text = typed.as(split_vector);
  const double amplitude = at_place(typed.place(), [&] { return parse_amplitude(text.size, scale); });
  if (!text.angle) return {.value = amplitude * scale.in_si(), .has_phase = false};
  const Sense sense = require_phase(terms, typed);
  const double angle = at_place(typed.place(), [&] { return parse_angle(*text.angle); });
  return {.value = from_meter(amplitude, degrees(angle), sense, scale)};
}

Phasor read_vibration_vector(const TomlValue& typed, const Scale& scale, const Terms& terms) {
  const Reading reading = read_vibration(typed, scale, terms);
  if (!reading.has_phase && reading.value != 0.0) {
    typed.fail(fmt::format("{} has no phase: write it as \"12 @ 30\"", in_quotes(typed.text())));
  }
  return reading.value;
}

Scale read_scale(const TomlValue& table, const Terms& terms) {
  const auto detector = table.find("amplitude");
  return {table.at("unit").as(parse_sensor_unit),
          detector ? detector->as(parse_detector) : terms.detector.value_or(Detector::peak)};
}

std::vector<TomlValue> read_tables(const TomlValue& file, const std::string& key, std::size_t most) {
  std::vector<TomlValue> tables = file.at(key).items();
  if (tables.empty()) file.at(key).fail("the list is empty: add an entry", code::missing_key);
  if (tables.size() > most) {
    tables[most].fail(fmt::format("there are {} of these; the limit is {}", tables.size(), most),
                      code::too_large);
  }
  return tables;
}

std::vector<std::string> read_names(const std::vector<TomlValue>& tables) {
  std::vector<std::string> names;
  for (const TomlValue& table : tables) {
    const TomlValue name = table.at("name");
    if (name.text().empty()) name.fail("the name is empty: give one");
    if (std::ranges::find(names, name.text()) != names.end()) {
      name.fail(fmt::format("{} is used twice: give each its own name", in_quotes(name.text())));
    }
    names.push_back(name.text());
  }
  return names;
}

std::vector<std::optional<TomlValue>> by_name(const TomlValue& table, const std::vector<std::string>& names) {
  std::vector<std::optional<TomlValue>> values(names.size());
  for (const auto& entry : table.entries()) {
    auto& value = values[at_place(entry.second.place(), [&] { return choose(entry.first, names); })];
    if (value) entry.second.fail("this is given twice: keep one");
    value = entry.second;
  }
  return values;
}

}  // namespace heavyspot
