#include "app/sensor_channels.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "signal/channel_names.h"
#include "signal/keyphase/find_channel.h"

namespace heavyspot {
namespace {

constexpr Code uncalibrated{"uncalibrated"};

bool has_channel_named(const Layout& layout, const std::string& name) {
  return std::ranges::any_of(layout.channels, [&](const Channel& channel) {
    return words_of(split_heading(channel.name).name) == words_of(name);
  });
}

}  // namespace

std::vector<std::size_t> sensor_channels(const JobFile& file, const std::vector<std::size_t>& sensors,
                                         const Layout& layout, bool has_keyphase) {
  std::vector<std::size_t> channels;
  for (const std::size_t s : sensors) {
    const SensorInput& input = file.inputs[s];
    const std::string& name = file.job.sensors[s].name;
    if (input.channel || has_channel_named(layout, name)) {
      channels.push_back(
          at_place(input.place, [&] { return find_channel(layout, input.channel.value_or(name)); }));
    } else if (sensors.size() > 1 || layout.channels.size() > (has_keyphase ? 2 : 1)) {
      throw BadInput(code::missing_key,
                     fmt::format("{}: say which channel {} is on, as 'heavyspot inspect' lists them",
                                 input.place, in_quotes(name)));
    }
  }
  if (channels.empty() && !has_keyphase) channels.push_back(0);
  return channels;
}

TrackOptions match_channels(const JobFile& file, const std::vector<std::size_t>& sensors,
                            BlockSource& source) {
  const Layout& layout = source.layout();
  TrackOptions options{.keyphase = file.keyphase.options};
  options.channels = sensor_channels(file, sensors, layout, true);
  options.keyphase_channel =
      file.keyphase.channel
          ? at_place("keyphase", [&] { return find_channel(layout, *file.keyphase.channel); })
          : find_keyphase_channel(source, channels_except(layout, options.channels), options.keyphase);
  if (options.channels.empty())
    options.channels.push_back(layout.channels.size() - 1 - options.keyphase_channel);
  if (std::ranges::find(options.channels, options.keyphase_channel) != options.channels.end()) {
    throw BadInput(code::bad_value,
                   fmt::format("channel {} is both the key-phase and a sensor: correct one of them",
                               in_quotes(layout.channels[options.keyphase_channel].name)));
  }
  return options;
}

Calibration calibration_for(const Sensor& sensor, const SensorInput& input, const Channel& channel,
                            Warnings& warnings) {
  Calibration calibration = with_chain(input.calibration, channel.chain);
  const auto stated = find_sensor_unit(channel.unit);
  if (!stated || (input.is_calibrated && !input.expects_volts)) return calibration;
  const bool is_raw = stated->dimension == Dimension::voltage || stated->dimension == Dimension::counts;
  if (input.expects_volts && stated->dimension == Dimension::voltage) {
    calibration.gain *= stated->in_si;
  } else if (!input.expects_volts && derivatives_between(stated->dimension, sensor.scale.unit.dimension)) {
    calibration.unit = *stated;
  } else if (!input.expects_volts && is_raw) {
    warnings.push_back(
        {uncalibrated, fmt::format("{} is in {} but is shown as {}: give sensor {} a sensitivity or a gain",
                                   in_quotes(channel.name), stated->symbol, sensor.scale.unit.symbol,
                                   in_quotes(sensor.name))});
  } else {
    throw BadInput(
        code::bad_value,
        fmt::format("{}: channel {} is in {}, not {}: correct the channel or the sensor", input.place,
                    in_quotes(channel.name), stated->symbol,
                    input.expects_volts ? "the volts that a sensitivity needs" : sensor.scale.unit.symbol));
  }
  return calibration;
}

}  // namespace heavyspot
