#include "acquire/loopback_file.h"

#include <fmt/core.h>

#include "formats/job_terms.h"
#include "formats/rig_file.h"

namespace heavyspot {

Loopback read_loopback_file(const Path& path) {
  const TomlValue file = TomlValue::read(path);
  file.check_format(1);
  Loopback loopback{file.at("device").text(), file.at("rate").as(parse_sample_rate)};
  for (const TomlValue& table : read_tables(file, "input", most_live_channels)) {
    const double sign = table.at("inverted").boolean() ? -1 : 1;
    loopback.inputs[table.at("number").whole_number(1, most_live_channels) - 1] = {
        sign * table.at("full_scale").positive_si(Dimension::voltage), table.at("delay").si(Dimension::time),
        table.at("highpass").si(Dimension::frequency)};
  }
  file.reject_unknown_keys();
  return loopback;
}

void write_loopback_file(const Path& path, const Loopback& loopback) {
  std::string text = fmt::format(
      "# A loop-back calibration. It holds until a gain knob is moved.\nformat = 1\ndevice = {}\nrate = \"{} "
      "Hz\"\n",
      toml_string(loopback.device), loopback.rate_hz);
  for (const auto& [index, input] : loopback.inputs) {
    text += fmt::format(
        "\n[[input]]\nnumber = {}\nfull_scale = \"{:.6g} V\"\ninverted = {}\ndelay = \"{:.5f} ms\"\nhighpass "
        "= \"{:.4f} Hz\"\n",
        index + 1, std::abs(input.full_scale_v), input.full_scale_v < 0, 1e3 * input.delay_s,
        input.highpass_hz);
  }
  write_file(path, text, Overwrite::allow);
}

}  // namespace heavyspot
