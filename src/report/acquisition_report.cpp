#include "report/acquisition_report.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "report/text_table.h"

namespace heavyspot {

std::string text_of(const Devices& devices) {
  TextRows rows{{"source", "driver", "inputs", "outputs", "usual rate"}};
  for (const AudioDevice& device : devices.audio) {
    rows.push_back({"audio:" + device.name, device.driver + (device.is_default ? ", default" : ""),
                    std::to_string(device.inputs), std::to_string(device.outputs),
                    fmt::format("{:g} Hz", device.usual_rate_hz)});
  }
  for (const std::string& port : devices.serial)
    rows.push_back({"serial:" + port, "USB serial", "-", "-", "-"});
  return (rows.size() > 1
              ? text_table(rows, 2)
              : "No audio input or USB serial port was found. One that is in use is not listed.\n") +
         "\nOther sources are tcp:HOST:PORT, pipe:-, replay:FILE and rig:FILE.\n";
}

Json json_of(const Devices& devices) {
  Json json{{"audio", Json::array()}, {"serial", Json::array()}};
  for (const AudioDevice& device : devices.audio) {
    json["audio"].push_back({{"source", "audio:" + device.name},
                             {"name", device.name},
                             {"driver", device.driver},
                             {"inputs", device.inputs},
                             {"outputs", device.outputs},
                             {"usual_rate_hz", device.usual_rate_hz},
                             {"default", device.is_default}});
  }
  for (const std::string& port : devices.serial)
    json["serial"].push_back({{"source", "serial:" + port}, {"name", port}});
  return json;
}

std::string text_of(const Recorded& recorded) {
  TextRows rows{{"", "channel", "unit", ""}};
  for (std::size_t c = 0; c < recorded.layout.channels.size(); ++c) {
    const Channel& channel = recorded.layout.channels[c];
    rows.push_back({std::to_string(c + 1), channel.name, channel.unit,
                    recorded.layout.keyphase == c ? "key-phase" : ""});
  }
  return fmt::format("Recorded {:.2f} s of {} at {:g} Hz to {}.{}\n\n{}", recorded.state.seconds,
                     in_quotes(recorded.source), recorded.layout.rate_hz.value_or(0),
                     recorded.state.request.path.string(),
                     recorded.state.losses.gaps == 0 ? " No sample was lost." : "", text_table(rows, 4));
}

Json json_of(const Recorded& recorded) {
  const RecordingState& state = recorded.state;
  Json channels = Json::array();
  for (const Channel& channel : recorded.layout.channels)
    channels.push_back({{"name", channel.name}, {"unit", channel.unit}});
  return {{"output", state.request.path.string()},         {"source", recorded.source},
          {"rate_hz", or_null(recorded.layout.rate_hz)},   {"duration_s", state.seconds},
          {"samples", state.frames - state.losses.frames}, {"gaps", state.losses.gaps},
          {"lost_samples", state.losses.frames},           {"channels", channels}};
}

std::string text_of(const Loopback& loopback) {
  TextRows rows{{"input", "polarity", "full scale", "delay", "AC corner"}};
  for (const auto& [index, input] : loopback.inputs) {
    rows.push_back({std::to_string(index + 1), input.full_scale_v < 0 ? "inverted" : "upright",
                    significant(std::abs(input.full_scale_v), 4) + " V",
                    fmt::format("{:.1f} us", 1e6 * input.delay_s),
                    fmt::format("{:.2f} Hz", input.highpass_hz)});
  }
  return fmt::format("Loop-back of {} at {:g} Hz. It holds until a gain knob is moved.\n\n{}",
                     in_quotes(loopback.device), loopback.rate_hz, text_table(rows, 2));
}

Json json_of(const Loopback& loopback) {
  Json inputs = Json::array();
  for (const auto& [index, input] : loopback.inputs) {
    inputs.push_back({{"input", index + 1},
                      {"inverted", input.full_scale_v < 0},
                      {"full_scale_v", std::abs(input.full_scale_v)},
                      {"delay_us", 1e6 * input.delay_s},
                      {"highpass_hz", input.highpass_hz}});
  }
  return {{"device", loopback.device}, {"rate_hz", loopback.rate_hz}, {"inputs", inputs}};
}

}  // namespace heavyspot
