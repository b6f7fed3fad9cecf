#include "cli/acquisition_commands.h"

#include <cmath>
#include <memory>

#include "app/record.h"
#include "cli/stop_signals.h"
#include "formats/rig_file.h"

namespace heavyspot {
namespace {

std::vector<Option> source_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"--source", "audio, audio:NAME, tcp:HOST:PORT, serial:DEVICE:BAUD, pipe:-, replay:FILE or rig:FILE"},
      {"--setup", "A set-up file, which gives the source and each channel's name, unit and sensitivity"},
      {"--rate", "Of an audio interface or the rig, such as \"48 kHz\""},
      {"--inputs", "How many of an audio interface's inputs to open"}};
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

/// Flags take the place of the file's keys.
LiveSetup setup_from(const Arguments& arguments) {
  if (!arguments.has("--setup") && !arguments.has("--source"))
    throw BadInput(code::missing_key, "give --source or --setup. 'heavyspot devices' lists the sources");
  LiveSetup setup =
      arguments.has("--setup") ? read_live_setup(TomlValue::read(arguments.at("--setup"))) : LiveSetup();
  setup.source = arguments.find("--source", parse_source_address).value_or(setup.source);
  if (const auto rate_hz = arguments.find("--rate", parse_sample_rate)) setup.rate_hz = rate_hz;
  const auto count = [](const std::string& typed) {
    return static_cast<int>(parse_whole_number(typed, 1, most_live_channels));
  };
  if (const auto inputs = arguments.find("--inputs", count)) setup.inputs = inputs;
  return setup;
}

template <class Result>
Reply reply_with(Result result, const Warnings& warnings = {}) {
  const auto kept = std::make_shared<const Result>(std::move(result));
  return {.text = [kept] { return text_of(*kept); },
          .json = [kept] { return json_of(*kept); },
          .warnings = warnings};
}

Reply run_record(const Arguments& arguments, const Progress& progress) {
  LiveSetup setup = setup_from(arguments);
  if (arguments.has("--loopback")) setup.loopback = arguments.at("--loopback");
  const RecordRequest request{arguments.at("--output"), arguments.find("--duration", parse_duration),
                              arguments.overwrite()};
  const StopSignals stop;
  const Recorded done = record_live(setup, request, [&](double seconds) {
    progress(request.seconds ? "Recording" : "Recording until Ctrl+C",
             request.seconds ? seconds / *request.seconds : std::fmod(seconds / 10, 1));
    return stop.came();
  });
  return reply_with(done, done.warnings);
}

Reply run_calibrate(const Arguments& arguments, const Progress& progress) {
  const LiveSetup setup = setup_from(arguments);
  const auto level_v = arguments.find(
      "--level", [](const std::string& typed) { return parse_positive(typed, Dimension::voltage); });
  if (!level_v) {
    play_loopback_signal(setup, progress);
    return {.text =
                [] {
                  return "The signal was played. Calibrate with its rms level as a meter read it, such as "
                         "--level \"0.32 V\".\n";
                },
            .json = [] { return Json::object(); }};
  }
  if (!arguments.has("--output") && !setup.loopback)
    throw BadInput(code::missing_key,
                   "say where the calibration goes: give --output, or loopback in the set-up");
  return reply_with(calibrate_inputs(
      setup, *level_v,
      arguments.has("--output") ? Path(arguments.at("--output")) : setup.loopback.value_or(""), progress));
}

}  // namespace

Command devices_command() {
  return {.name = "devices",
          .summary = "List the audio inputs and serial ports to record from",
          .example = "--json",
          .run = [](const Arguments&, const Progress&) { return reply_with(find_devices()); }};
}

Command record_command() {
  return {.name = "record",
          .summary = "Record from an audio interface, a sample stream, a replay or the virtual rig",
          .example = "--source audio --duration \"10 s\" --output as-found.wav",
          .options = source_options(
              {{"--output", "The recording to write: FILE.wav", Option::Kind::required},
               {"--duration", "Such as \"10 s\". Without it, until Ctrl+C or the source's end"},
               {"--loopback", "The calibration that 'heavyspot calibrate' wrote"}}),
          .run = run_record};
}

Command calibrate_command() {
  return {.name = "calibrate",
          .summary = "Measure an audio interface's gain, phase and polarity, its output wired to its inputs",
          .example = "--source audio --level \"0.32 V\" --output loopback.toml",
          .options = source_options(
              {{"--level", "The signal's rms voltage. Without it the signal is only played, for a meter"},
               {"--output", "The calibration to write or bring up to date; the set-up's by default"}}),
          .run = run_calibrate};
}

}  // namespace heavyspot
