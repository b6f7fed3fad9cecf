#include "cli/convert_command.h"

#include <fmt/core.h>

#include "app/convert.h"
#include "cli/recording_options.h"

namespace heavyspot {
namespace {

Reply run_convert(const Arguments& arguments, const Progress& progress) {
  const std::string output = arguments.at("--output");
  const Conversion done = convert(
      arguments.at("FILE"),
      {recording_options(arguments), output, arguments.has("--text"), arguments.overwrite()}, progress);
  const Layout& layout = done.layout;
  const std::size_t channels = layout.channels.size();
  return {.text =
              [=] {
                return fmt::format("Wrote {}: {} channel{} of {} samples at {:.6g} Hz\n", output, channels,
                                   channels == 1 ? "" : "s", *layout.frames, *layout.rate_hz);
              },
          .json =
              [=] {
                return Json{{"output", output},
                            {"channels", channels},
                            {"samples", *layout.frames},
                            {"rate_hz", *layout.rate_hz}};
              },
          .warnings = done.warnings};
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a recording, or a part of it, as CSV, WAV or UFF",
          .example = "run.tdms --from \"2 s\" --to \"12 s\" --output run.uff",
          .options = options_for_recording(
              {{"--output", "The file to write: .csv, .wav, .uff or .unv", Option::Kind::required},
               {"--text", "UFF 58 in text, not the binary 58b", Option::Kind::flag}}),
          .run = run_convert};
}

}  // namespace heavyspot
