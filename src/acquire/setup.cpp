#include "acquire/setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "acquire/live_source.h"
#include "core/text.h"
#include "formats/job_geometry.h"
#include "formats/job_sensors.h"
#include "formats/rig_file.h"

namespace heavyspot {
namespace {

void read_channel_scaling(const TomlValue& table, ChannelSetup& channel) {
  if (const auto value = table.find("unit")) channel.unit = value->as(parse_sensor_unit);
  if (const auto value = table.find("sensitivity")) channel.sensitivity = value->as(parse_sensitivity);
  if (const auto value = table.find("gain")) {
    channel.gain = value->number();
    if (channel.gain == 0) value->fail("a gain of 0 leaves no signal: remove the channel instead");
  }
  if (const auto value = table.find("offset")) channel.offset = value->number();
}

ChannelSetup read_channel_setup(const TomlValue& table, const Terms& terms) {
  ChannelSetup channel{
      .input = table.at("input").text(), .direction = read_direction(table, terms), .place = table.place()};
  if (const auto value = table.find("name")) {
    channel.name = value->text();
    if (channel.name == "") value->fail("a name cannot be empty");
  }
  read_channel_scaling(table, channel);
  if (const auto value = table.find("delay")) {
    channel.delay_s = value->si(Dimension::time);
    if (std::abs(*channel.delay_s) > 1) value->fail("a delay is at most 1 s: check its unit");
  }
  if (const auto value = table.find("keyphase"); value && value->boolean())
    channel.keyphase = read_keyphase_options(table);
  if (const auto value = table.find("amplitude")) channel.detector = value->as(parse_detector);
  if (const auto value = table.find("alarm")) {
    channel.alarm = value->number();
    if (channel.alarm <= 0) value->fail("an alarm level must be more than zero: leave it out for no alarm");
    if (channel.keyphase) value->fail("a key-phase has no vibration alarm: set overspeed instead");
  }
  return channel;
}

/// An audio interface is opened as far as the highest input in use.
std::optional<int> highest_input(const std::vector<TomlValue>& tables) {
  std::optional<int> highest;
  for (const TomlValue& table : tables)
    highest = std::max<int>(highest.value_or(0), table.at("input").whole_number(1, most_live_channels));
  return highest;
}

}  // namespace

LiveSetup read_live_setup(const TomlValue& file) {
  file.check_format(1);
  const Terms terms = read_terms(file);
  LiveSetup setup{.source = file.at("source").as(parse_source_address),
                  .phase = terms.phase.value_or(Sense::lag),
                  .detector = terms.detector.value_or(Detector::peak)};
  if (setup.source.names_a_file()) setup.source.name = Path(file.place()).parent_path() / setup.source.name;
  if (const auto value = file.find("rate")) setup.rate_hz = value->as(parse_sample_rate);
  if (const auto value = file.find("loopback")) setup.loopback = value->path();
  if (const auto value = file.find("overspeed")) setup.overspeed = {value->positive_si(Dimension::speed)};
  const std::vector<TomlValue> tables =
      file.find("channel") ? read_tables(file, "channel", most_live_channels) : std::vector<TomlValue>();
  for (const TomlValue& table : tables) setup.channels.push_back(read_channel_setup(table, terms));
  if (setup.source.kind == SourceKind::audio) setup.inputs = highest_input(tables);
  if (const auto value = file.find("inputs"))
    setup.inputs = value->whole_number(setup.inputs.value_or(1), most_live_channels);
  file.reject_unknown_keys();
  return setup;
}

}  // namespace heavyspot
