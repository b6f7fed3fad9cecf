#include "formats/job_runs.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "formats/job_planes.h"
#include "formats/job_vectors.h"
#include "formats/job_verdict.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_runs = 500;

/// A list with one entry a sensor, or a table by sensor name. "-" leaves a sensor out.
std::vector<std::optional<TomlValue>> by_sensor(const TomlValue& value, const std::vector<Sensor>& sensors) {
  std::vector<std::optional<TomlValue>> entries;
  if (value.is_table()) {
    entries = by_name(value, names_of(sensors));
  } else {
    for (const TomlValue& item : value.items()) entries.emplace_back(item);
  }
  if (entries.size() != sensors.size()) {
    value.fail(
        fmt::format("found {}, but the sensors are {}: give one for each, with \"-\" for one that is missing",
                    entries.size(), list_of(names_of(sensors))));
  }
  for (auto& entry : entries) {
    if (entry && (entry->text() == "-" || entry->text() == "\u2013" || entry->text() == "\u2014"))
      entry.reset();
  }
  return entries;
}

void read_measurements(const TomlValue& table, const Terms& terms, const std::vector<Sensor>& sensors,
                       RunInput& input) {
  const auto recording = table.find("recording");
  const auto recordings = table.find("recordings");
  const auto readings = table.find("readings");
  const auto vectors = table.find("vectors");
  if (vectors && (recording || recordings || readings))
    vectors->fail("a table of vectors serves every sensor: remove the run's other measurements");
  if (recording && (recordings || readings)) {
    recording->fail(
        "one recording serves every sensor: to mix sources, use recordings and readings by sensor");
  }
  if (!recording && !recordings && !readings && !vectors) {
    table.reject_unknown_keys();
    table.fail("this run has no measurements: add readings, recording, recordings or vectors",
               code::missing_key);
  }
  input.run.readings.resize(sensors.size());
  input.recordings.resize(sensors.size());
  if (recording) std::ranges::fill(input.recordings, recording->path());
  if (recordings) {
    std::ranges::transform(by_sensor(*recordings, sensors), input.recordings.begin(), [](const auto& entry) {
      return entry ? std::optional(entry->path()) : std::nullopt;
    });
  }
  if (!readings) return;
  const auto typed = by_sensor(*readings, sensors);
  for (std::size_t s = 0; s < sensors.size(); ++s) {
    if (!typed[s]) continue;
    if (input.recordings[s])
      typed[s]->fail(fmt::format("sensor {} also has a recording: keep one", in_quotes(sensors[s].name)));
    input.run.readings[s] = read_vibration(*typed[s], sensors[s].scale, terms);
    input.run.readings[s]->speed = input.speed;
  }
}

void read_broadbands(const TomlValue& value, const std::vector<Sensor>& sensors, RunInput& input) {
  const auto typed = by_sensor(value, sensors);
  input.broadband.resize(sensors.size());
  for (std::size_t s = 0; s < sensors.size(); ++s) {
    if (!typed[s]) continue;
    if (!input.run.readings[s] && !input.recordings[s])
      typed[s]->fail("this sensor has no 1X reading in this run: add one");
    input.broadband[s] = read_broadband(*typed[s], sensors[s].scale);
  }
}

/// The keys that choose what is read from recordings. Those of a run replace those at the top of the job.
RecordingOptions read_choices(const TomlValue& table, RecordingOptions options) {
  const std::size_t groups_before = options.groups.size();
  if (table.find("only")) options.only.clear();
  if (table.find("time_column") || table.find("interval_column"))
    options.time_column = options.interval_column = std::nullopt;
  for (const RecordingChoice& choice : recording_choices()) {
    const auto value = table.find(choice.key);
    if (!value) continue;
    for (const TomlValue& item : choice.repeats ? value->items() : std::vector{*value})
      item.as([&](std::string_view typed) { choice.take(typed, options); });
  }
  if (options.groups.size() > groups_before)
    options.groups.erase(options.groups.begin(), options.groups.begin() + groups_before);
  return options;
}

/// The earlier spelling of a condition that differs only in case, so that a slip does not split the runs.
std::string read_condition(const TomlValue& table, const std::vector<RunInput>& earlier) {
  const auto value = table.find("condition");
  std::string condition = value ? value->text() : "";
  for (const RunInput& input : earlier) {
    if (lower(input.run.condition) == lower(condition)) return input.run.condition;
  }
  return condition;
}

}  // namespace

void read_runs(const TomlValue& file, const Terms& terms, JobFile& into) {
  const RecordingOptions for_all = read_choices(file, {});
  TableSpeeds speeds;
  std::size_t count = 0;
  for (const TomlValue& table : read_tables(file, "run", most_runs)) {
    RunInput input{.reading = read_choices(table, for_all)};
    for (const TomlValue& further : table.list("with")) input.reading.with.push_back(further.path());
    ++count;
    const auto name = table.find("name");
    input.run.name = name ? name->text() : fmt::format("run {}", count);
    input.run.condition = read_condition(table, into.runs);
    read_weights(table, into.job, input.run);
    if (const auto value = table.find("speed")) input.speed = {value->positive_si(Dimension::speed)};
    if (const auto value = table.find("slow_roll")) input.is_slow_roll = value->boolean();
    if (const auto value = table.find("sweep")) input.is_sweep = value->boolean();
    read_measurements(table, terms, into.job.sensors, input);
    if (const auto value = table.find("broadband")) read_broadbands(*value, into.job.sensors, input);
    if (table.find("vectors")) {
      std::ranges::move(read_vector_runs(table, input, terms, into, speeds), std::back_inserter(into.runs));
    } else {
      into.runs.push_back(std::move(input));
    }
  }
}

}  // namespace heavyspot
