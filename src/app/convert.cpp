#include "app/convert.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/uff/writer.h"
#include "signal/align.h"
#include "signal/excerpt.h"

namespace heavyspot {
namespace {

constexpr Code samples_resampled{"resampled"};
constexpr Code chain_not_kept{"chain-not-kept"};
constexpr Code start_not_kept{"start-not-kept"};

/// WAV and UFF hold evenly spaced samples, and WAV a whole number of them a second.
void make_even(OpenRecording& opened, bool is_wav, const ConvertOptions& options, const Progress& progress) {
  const double own_hz = opened.source->layout().rate_hz.value();
  const double rate_hz = is_wav ? std::round(own_hz) : own_hz;
  if (is_wav && (rate_hz < 1 || rate_hz > 1e8))
    throw BadInput(code::bad_value,
                   fmt::format("a WAV file cannot be sampled at {:g} Hz: write a .csv file", own_hz));
  const bool is_even = opened.source->next()->times_s.empty();
  opened.source->rewind();
  // Steps saved to six digits leave a whole rate a few parts in a million out.
  if (is_even && std::abs(rate_hz / own_hz - 1) < 5e-6) return;
  opened.source =
      counted(resampled(std::move(opened.source), rate_hz), options.reading.memory_bytes / 4, progress);
  opened.warnings.push_back(
      {samples_resampled, fmt::format("the samples are interpolated to an even {:.6g} Hz, as "
                                      "this format needs; a .csv file keeps them as they are",
                                      rate_hz)});
}

void require_no_gap(const Block& block, std::size_t frames_before, double rate_hz) {
  for (std::size_t k = 0; k < block.times_s.size(); ++k) {
    if (block.times_s[k] * rate_hz < frames_before + k + 0.5) continue;
    throw BadInput(code::bad_value,
                   fmt::format("samples are missing {:.3f} s in, which only a .csv file can show: "
                               "write one, or choose a part with --from and --to",
                               (frames_before + k) / rate_hz));
  }
}

bool has_input_chain(const Channel& channel) {
  const InputChain& chain = channel.chain;
  return chain.sensor_delay_s != 0 || chain.interface_delay_s != 0 || chain.highpass_hz != 0 ||
         chain.lacks_loopback;
}

}  // namespace

Conversion convert(const Path& path, const ConvertOptions& options, const Progress& progress) {
  const std::string ending = extension_of(options.output);
  const bool is_uff = ending == ".uff" || ending == ".unv";
  if (!is_uff && (options.is_text || (ending != ".csv" && ending != ".wav"))) {
    throw BadInput(code::bad_value,
                   fmt::format("cannot convert to '{}': end the name in {}.uff or .unv",
                               options.output.string(), options.is_text ? "" : ".csv, .wav, "));
  }
  std::vector<Path> inputs = options.reading.with;
  inputs.push_back(path);
  for (const Path& input : inputs) {
    if (std::error_code ignored; std::filesystem::equivalent(input, options.output, ignored))
      throw BadInput(code::bad_value,
                     fmt::format("'{}' is the recording itself: choose another name", input.string()));
  }
  OpenRecording opened = open_timed_recording(path, options.reading, progress);
  if (ending != ".csv") make_even(opened, !is_uff, options, progress);
  Layout layout = opened.source->layout();
  if (ending == ".wav") layout.rate_hz = std::round(*layout.rate_hz);
  if (std::ranges::any_of(layout.channels, has_input_chain)) {
    opened.warnings.push_back({chain_not_kept,
                               "the new file does not carry the delays and the coupling of the inputs, "
                               "which correct phase: balance from the original"});
  }
  // A date would leave a column of times too few digits, and UFF has six.
  const bool keeps_start =
      ending == ".csv" ? std::abs(opened.start_s) < 1e6 : is_uff && std::abs(opened.start_s) < 100;
  if (!keeps_start && opened.start_s != 0) {
    opened.warnings.push_back({start_not_kept,
                               "the new file starts at 0 and not at the recording's own time, so it no "
                               "longer lines up with other files: convert those with it, using --with"});
  }
  const double start_s = keeps_start ? opened.start_s : 0;
  const auto writer =
      is_uff
          ? uff::create(options.output, layout, options.is_text ? uff::Numbers::text : uff::Numbers::binary,
                        options.overwrite, start_s)
          : create_recording(options.output, layout, options.overwrite, WavChannels::named, start_s);
  std::size_t frames = 0;
  while (const BlockPtr block = opened.source->next()) {
    if (ending != ".csv") require_no_gap(*block, frames, *layout.rate_hz);
    writer->write(*block);
    frames += block->frames;
    progress("Writing", 1.0 * frames / *layout.frames);
  }
  writer->finish();
  return {std::move(layout), std::move(opened.warnings)};
}

}  // namespace heavyspot
