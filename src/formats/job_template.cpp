#include "formats/job_template.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/toml_file.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

std::string commented(const std::string& setting, std::string_view comment) {
  return fmt::format("{:<36} # {}\n", setting, comment);
}

std::string plane_name(std::size_t index) {
  return index < 26 ? std::string(1, 'A' + index) : fmt::format("P{}", index + 1);
}

/// By name, unless another channel shares it.
std::string channel_setting(const Layout& layout, std::size_t index) {
  const std::string& name = layout.channels[index].name;
  const bool by_number =
      std::ranges::count(layout.channels, name, &Channel::name) > 1 || name == std::to_string(index + 1);
  return "channel = " + (by_number ? std::to_string(index + 1) : toml_string(name));
}

std::string heading_text(const JobOutline& outline) {
  std::string text =
      "# Replace every \"?\", then run: heavyspot balance THIS_FILE\nformat = 1\ntitle = \"\"\n";
  text += outline.settings;
  if (outline.layout && !outline.layout->rate_hz) text += commented("rate = \"? Hz\"", "samples a second");
  text += "\n[conventions]\n" +
          commented("weight_angles = \"?\"", R"(from the mark: "against-rotation" or "with-rotation")");
  text += outline.layout ? commented("phase = \"lag\"", R"(how phase is shown; or "lead")")
                         : commented("phase = \"?\"", R"("lag" or "lead": see the instrument's manual)");
  text += commented("amplitude = \"peak\"", R"(or "peak-to-peak", "rms")");
  if (!outline.layout) return text;
  return text + "\n[keyphase]\n" +
         commented(outline.keyphase ? channel_setting(*outline.layout, *outline.keyphase) : "channel = \"?\"",
                   outline.keyphase ? "the once-a-turn pulse"
                                    : "the once-a-turn pulse: remove it from the sensors") +
         commented("edge = \"rising\"", R"(or "falling")");
}

std::string sensor_text(const std::string& name, const std::optional<Unit>& unit) {
  return fmt::format("\n[[sensor]]\nname = {}\n", toml_string(name)) +
         commented(fmt::format("unit = \"{}\"", unit ? unit->symbol : "?"),
                   "um, mil, mm/s, in/s, g, m/s2, N, V or counts");
}

std::string recorded_sensors_text(const Layout& layout, std::optional<std::size_t> keyphase) {
  std::string text;
  std::vector<std::string> names;
  for (const std::size_t c : channels_except(layout, {keyphase.value_or(layout.channels.size())})) {
    std::string name(split_heading(layout.channels[c].name).name);
    if (name.find_first_not_of("0123456789") == std::string::npos || std::ranges::count(names, name) > 0) {
      name = fmt::format("channel {}", c + 1);
    }
    const auto unit = likely_unit(layout.channels[c]);
    text += sensor_text(name, unit) + channel_setting(layout, c) + "\n";
    if (!unit || unit->dimension == Dimension::voltage) {
      text += commented("# sensitivity = \"100 mV/g\"", "for a channel in volts; then set unit to g or mm/s");
    }
    names.push_back(std::move(name));
  }
  return text;
}

}  // namespace

std::string job_template(const JobOutline& outline) {
  std::string text = heading_text(outline);
  if (outline.layout) text += recorded_sensors_text(*outline.layout, outline.keyphase);
  for (std::size_t s = 0; !outline.layout && s < outline.planes; ++s)
    text += sensor_text(fmt::format("bearing {}", s + 1), std::nullopt);
  for (std::size_t p = 0; p < outline.planes; ++p) {
    text += fmt::format("\n[[plane]]\nname = \"{}\"\n", plane_name(p)) +
            commented("# radius = \"100 mm\"", "of the trial weight, and so of the correction") +
            commented("# holes = 12", "if weights can go only in evenly spaced holes");
  }
  for (std::size_t r = 0; r < std::max(outline.planes + 1, outline.recordings.size()); ++r) {
    const bool is_trial = r > 0 && r <= outline.planes;
    text += fmt::format("\n[[run]]\nname = \"{}\"\n", r == 0     ? "as found"
                                                      : is_trial ? "trial " + plane_name(r - 1)
                                                                 : fmt::format("run {}", r + 1));
    if (r > 0) {
      text += commented(fmt::format("weights = {{ {} = \"? g @ ?\" }}", plane_name(is_trial ? r - 1 : 0)),
                        "ALL that is on the rotor in this run, beyond as found");
    }
    text +=
        outline.layout
            ? fmt::format("recording = {}\n",
                          toml_string(r < outline.recordings.size() ? outline.recordings[r].string() : "?"))
            : commented(fmt::format("readings = [{}]",
                                    fmt::join(std::vector<std::string>(outline.planes, "\"? @ ?\""), ", ")),
                        "amplitude @ phase, one a sensor");
    if (!outline.groups.empty())
      text += fmt::format("{} = {}\n", outline.group_key,
                          toml_string(r < outline.groups.size() ? outline.groups[r] : "?"));
  }
  return text;
}

}  // namespace heavyspot
