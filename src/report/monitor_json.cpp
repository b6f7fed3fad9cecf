#include "report/monitor_json.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

/// To a ten-thousandth of their range, which is finer than any screen and a third of the text.
template <class T>
Json for_drawing(const std::vector<T>& values) {
  if (values.empty()) return Json::array();
  const auto [least, most] = std::ranges::minmax(values);
  const double scale = std::pow(10.0, 4 - std::floor(std::log10(std::max<double>(most - least, 1e-12))));
  std::vector<double> rounded;
  rounded.reserve(values.size());
  for (const double value : values) rounded.push_back(std::round(value * scale) / scale);
  return rounded;
}

Json path_json(const std::vector<Phasor>& path) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Phasor place : path) {
    x.push_back(place.real());
    y.push_back(place.imag());
  }
  return {{"x", for_drawing(x)}, {"y", for_drawing(y)}};
}

Json rpm_or_null(const std::optional<Speed>& speed) { return speed ? Json(rpm(*speed)) : Json(); }

Json trace_json(const Trace& trace) {
  return {
      {"first", 1e3 * trace.first_s}, {"step", 1e3 * trace.step_s}, {"values", for_drawing(trace.values)}};
}

Json bode_point_json(const std::optional<SweptVector>& point) {
  return point ? Json{{"rpm", rpm(point->speed)},
                      {"amplitude", point->first.size},
                      {"phase_deg", point->first.angle_deg}}
               : Json();
}

Json scope_json(const Scope& scope) {
  Json json{{"waveform", trace_json(scope.waveform)},
            {"threshold", or_null(scope.threshold)},
            {"marks_ms", Json::array()}};
  for (const double mark_s : scope.marks_s) json["marks_ms"].push_back(1e3 * mark_s);
  if (scope.keyphase) json["keyphase"] = trace_json(*scope.keyphase);
  if (const auto& orbit = scope.orbit) {
    json["orbit"] = {{"partner", orbit->partner},
                     {"directions_known", orbit->directions_are_known},
                     {"path", path_json(orbit->path)},
                     {"marks", path_json(orbit->marks)},
                     {"first_order", path_json(orbit->first_order)}};
  }
  return json;
}

/// Each line is a level from 0 to 255, over the 60 dB below the highest.
Json waterfall_json(const std::vector<Waterfall::Row>& rows) {
  double highest = 0;
  for (const Waterfall::Row& row : rows)
    highest = std::max(highest, std::ranges::max(row.spectrum.amplitudes));
  Json json{{"highest", highest},
            {"step_hz", rows.empty() ? 1 : rows.front().spectrum.step_hz},
            {"rows", Json::array()}};
  for (const Waterfall::Row& row : rows) {
    std::vector<int> levels;
    for (const double amplitude : row.spectrum.amplitudes)
      levels.push_back(
          amplitude > 1e-3 * highest ? static_cast<int>(255 + 85 * std::log10(amplitude / highest)) : 0);
    json["rows"].push_back(
        {{"age_s", rows.back().time_s - row.time_s}, {"rpm", rpm_or_null(row.speed)}, {"levels", levels}});
  }
  return json;
}

Json plots_json(const Plots& plots) {
  Json bode = Json::array();
  for (const SweptVector& point : plots.bode) bode.push_back(bode_point_json(point));
  return {
      {"spectrum",
       {{"first", 0}, {"step", plots.spectrum.step_hz}, {"values", for_drawing(plots.spectrum.amplitudes)}}},
      {"waterfall", waterfall_json(plots.waterfall)},
      {"bode", bode},
      {"now", bode_point_json(plots.now)},
      {"slow_roll", bode_point_json(plots.slow_roll)}};
}

Json live_channels_json(const ChannelMap& map, const std::optional<Readings>& readings) {
  Json channels = Json::array();
  for (std::size_t c = 0; c < map.entries().size(); ++c) {
    const Channel& channel = map.layout().channels[c];
    const ChannelMap::Entry& entry = map.entries()[c];
    Json json{{"name", channel.name},
              {"unit", channel.unit},
              {"amplitude_unit", map.amplitude_label(c)},
              {"is_keyphase", entry.keyphase.has_value()},
              {"alarm", or_null(entry.alarm)},
              {"lacks_loopback", channel.chain.lacks_loopback}};
    if (channel.direction) json["angle_deg"] = wrap_degrees(degrees(*channel.direction));
    if (readings) {
      const ChannelReading& reading = readings->channels[c];
      json.update({{"mean", reading.mean},
                   {"overall", reading.overall},
                   {"clipped", reading.is_clipped},
                   {"rpm", rpm_or_null(reading.speed)}});
      if (reading.first)
        json.update({{"amplitude", reading.first->size}, {"phase_deg", reading.first->angle_deg}});
    }
    channels.push_back(std::move(json));
  }
  return channels;
}

Json alarms_json(const std::vector<Alarm>& alarms) {
  Json all = Json::array();
  for (const Alarm& alarm : alarms) {
    all.push_back({{"kind", alarm.kind == Alarm::Kind::overspeed ? "overspeed" : "vibration"},
                   {"channel", alarm.channel},
                   {"unit", alarm.unit},
                   {"limit", alarm.limit},
                   {"highest", alarm.highest},
                   {"active", alarm.is_active},
                   {"acknowledged", alarm.acknowledged_at.has_value()}});
  }
  return all;
}

Json recording_json(const RecordingState& state) {
  return {{"file", state.request.path.filename().string()},
          {"running", state.is_running},
          {"seconds", state.seconds},
          {"wanted_s", or_null(state.request.seconds)},
          {"gaps", state.losses.gaps},
          {"fault", state.fault ? Json(state.fault->message) : Json()}};
}

}  // namespace

Json json_of(const Snapshot& snapshot) {
  const double rate_hz = snapshot.channels->layout().rate_hz.value_or(1);
  Json json{{"state", name_of(snapshot.status.state, source_state_names)},
            {"message", snapshot.status.message},
            {"rate_hz", rate_hz},
            {"phase", name_of(snapshot.phase, sense_names)},
            {"gaps", snapshot.status.losses.gaps},
            {"lost_s", snapshot.status.losses.frames / rate_hz},
            {"channels", live_channels_json(*snapshot.channels, snapshot.readings)},
            {"alarms", alarms_json(snapshot.alarms)}};
  if (const auto& readings = snapshot.readings) {
    json.update({{"rpm", rpm_or_null(readings->speed)},
                 {"why_no_speed", readings->why_no_speed},
                 {"doubts", Json::array()}});
    for (const Warning& doubt : readings->doubts) json["doubts"].push_back(doubt.message);
  }
  if (snapshot.recording) json["recording"] = recording_json(*snapshot.recording);
  if (snapshot.scope) json["scope"] = scope_json(*snapshot.scope);
  if (snapshot.plots) json["plots"] = plots_json(*snapshot.plots);
  return json;
}

Json json_of(const RigControls& rig) {
  const RigFile file = rig.state();
  Json planes = Json::array();
  for (std::size_t p = 0; p < file.rig.planes.size(); ++p) {
    const Polar weight = to_weight(file.rig.weights[p], file.weight_angles);
    planes.push_back(
        {{"name", file.rig.planes[p].name}, {"mass_g", 1e3 * weight.size}, {"angle_deg", weight.angle_deg}});
  }
  // A rig whose file holds one speed sweeps from a tenth of its top speed.
  const SpeedHistory& history = file.rig.speed;
  const bool sweeps = history.points().size() > 1;
  const double top = file.rig.fastest();
  return {{"target_rpm", rpm(rig.target())},
          {"top_rpm", rpm({top})},
          {"sweep",
           {{"from_rpm", rpm({sweeps ? history.least_speed() : top / 10})},
            {"to_rpm", rpm({sweeps ? history.top_speed() : top})},
            {"seconds", sweeps ? history.points().back().time - history.points().front().time : 8}}},
          {"weight_angles", name_of(file.weight_angles, weight_angle_names)},
          {"planes", planes}};
}

}  // namespace heavyspot
